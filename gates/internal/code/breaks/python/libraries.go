package python

import (
	"strings"
)

// trait is something that a class inherits from a library.
type trait uint16

const (
	opaque      trait = 1 << iota // it may have any member
	constructed                   // a library's code takes the constructor's arguments
	abstract
	protocol
	enumeration
	namedTuple
	typedDict
	model // of pydantic
)

var (
	unknownBase = &class{traits: opaque | constructed}
	enumBase    = &class{traits: enumeration | constructed, provides: isEnumMember}
	// mixedEnumBase has the members of int or str too.
	mixedEnumBase = &class{traits: enumeration | constructed, provides: func(name string) bool { return isEnumMember(name) || isScalarMember(name) }}
	scalarBase    = &class{traits: constructed, provides: isScalarMember}
	errorBase     = &class{traits: constructed, provides: isErrorMember}
	testCaseBase  = &class{traits: constructed, provides: isTestCaseMember}
	abstractBase  = &class{traits: abstract}
	// attrsBase stands for a decorator of attrs, which makes a constructor.
	attrsBase = &class{traits: constructed}
)

// libraryBases are the libraries' classes whose members are known.
var libraryBases = map[string]*class{
	"builtins.object": {}, "typing.Generic": {}, "abc.ABC": abstractBase,
	"builtins.str": scalarBase, "builtins.int": scalarBase,
	"builtins.Exception": errorBase, "builtins.ValueError": errorBase, "builtins.RuntimeError": errorBase, "builtins.TypeError": errorBase,
	"enum.Enum": enumBase, "enum.Flag": enumBase, "enum.IntEnum": mixedEnumBase, "enum.IntFlag": mixedEnumBase, "enum.StrEnum": mixedEnumBase,
	"unittest.TestCase": testCaseBase, "unittest.IsolatedAsyncioTestCase": testCaseBase,
	"typing.Protocol":                {traits: protocol | abstract},
	"typing.NamedTuple":              {traits: namedTuple, provides: words(`_asdict _field_defaults _fields _make _replace count index`)},
	"typing.TypedDict":               {traits: typedDict | opaque},
	"pydantic.BaseModel":             {traits: model, provides: isModelMember},
	"pydantic_settings.BaseSettings": {traits: model | constructed, provides: isModelMember},
}

var (
	isEnumMember    = words(`_generate_next_value_ _member_map_ _member_names_ _missing_ _name_ _value2member_map_ _value_ name value`)
	isErrorMember   = words(`add_note args with_traceback`)
	isIntegerMember = words(`as_integer_ratio bit_count bit_length conjugate denominator from_bytes imag is_integer numerator real to_bytes`)
	isStringMember  = words(`capitalize casefold center count encode endswith expandtabs find format format_map index isalnum isalpha isascii
		isdecimal isdigit isidentifier islower isnumeric isprintable isspace istitle isupper join ljust lower lstrip maketrans partition
		removeprefix removesuffix replace rfind rindex rjust rpartition rsplit rstrip split splitlines startswith strip swapcase title
		translate upper zfill`)
	isOlderModelMember = words(`Config construct copy dict from_orm json parse_file parse_obj parse_raw schema schema_json
		settings_customise_sources update_forward_refs validate`)
	isModelMethod = words(`model_computed_fields model_config model_construct model_copy model_dump model_dump_json model_extra model_fields
		model_fields_set model_json_schema model_parametrized_name model_post_init model_rebuild model_validate model_validate_json
		model_validate_strings`)
	makesModel       = words(`model_construct model_copy model_validate model_validate_json parse_obj parse_raw`)
	isTestCaseMethod = words(`_cleanups _outcome _subtest _testMethodDoc _testMethodName addAsyncCleanup addClassCleanup addCleanup
		addTypeEqualityFunc asyncSetUp asyncTearDown countTestCases debug defaultTestResult doClassCleanups doCleanups enterAsyncContext
		enterClassContext enterContext fail failureException id longMessage maxDiff run setUp setUpClass shortDescription skipTest
		subTest tearDown tearDownClass`)
)

func isScalarMember(name string) bool { return isIntegerMember(name) || isStringMember(name) }

func isModelMember(name string) bool { return isModelMethod(name) || isOlderModelMember(name) }

func isTestCaseMember(name string) bool {
	rest, isAssertion := strings.CutPrefix(name, "assert")
	return isAssertion && !strings.HasPrefix(rest, "_") || isTestCaseMethod(name)
}
