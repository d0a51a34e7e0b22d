package python

import (
	"slices"
	"strings"
	"sync"
)

// words makes a set from a list, when it is first asked.
func words(list string) func(word string) bool {
	sorted := sync.OnceValue(func() []string { return slices.Sorted(strings.FieldsSeq(list)) })
	return func(word string) bool {
		_, isThere := slices.BinarySearch(sorted(), word)
		return isThere
	}
}

// isStandardModule knows the standard library.
var isStandardModule = words(`
	__future__ __main__ abc aifc annotationlib antigravity argparse array ast asynchat asyncio asyncore atexit audioop base64 bdb
	binascii bisect builtins bz2 cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop collections colorsys compileall
	compression concurrent configparser contextlib contextvars copy copyreg crypt csv ctypes curses dataclasses datetime dbm
	decimal difflib dis distutils doctest email encodings ensurepip enum errno faulthandler fcntl filecmp fileinput fnmatch
	fractions ftplib functools gc genericpath getopt getpass gettext glob graphlib grp gzip hashlib heapq hmac html http idlelib
	imaplib imghdr imp importlib inspect io ipaddress itertools json keyword lib2to3 linecache locale logging lzma mailbox mailcap
	marshal math mimetypes mmap modulefinder msilib msvcrt multiprocessing netrc nis nntplib nt ntpath nturl2path numbers opcode
	operator optparse os ossaudiodev pathlib pdb pickle pickletools pipes pkgutil platform plistlib poplib posix posixpath pprint
	profile pstats pty pwd py_compile pyclbr pydoc pydoc_data pyexpat queue quopri random re readline reprlib resource rlcompleter
	runpy sched secrets select selectors shelve shlex shutil signal site smtpd smtplib sndhdr socket socketserver spwd sqlite3
	sre_compile sre_constants sre_parse ssl stat statistics string stringprep struct subprocess sunau symtable sys sysconfig syslog
	tabnanny tarfile telnetlib tempfile termios textwrap this threading time timeit tkinter token tokenize tomllib trace traceback
	tracemalloc tty turtle turtledemo types typing unicodedata unittest urllib uu uuid venv warnings wave weakref webbrowser winreg
	winsound wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport zlib zoneinfo`)

// isBuiltin knows the names that need no import.
var isBuiltin = words(`
	ArithmeticError AssertionError AttributeError BaseException BaseExceptionGroup BlockingIOError BrokenPipeError BufferError
	BytesWarning ChildProcessError ConnectionAbortedError ConnectionError ConnectionRefusedError ConnectionResetError
	DeprecationWarning EOFError Ellipsis EncodingWarning EnvironmentError Exception ExceptionGroup False FileExistsError
	FileNotFoundError FloatingPointError FutureWarning GeneratorExit IOError ImportError ImportWarning IndentationError IndexError
	InterruptedError IsADirectoryError KeyError KeyboardInterrupt LookupError MemoryError ModuleNotFoundError NameError None
	NotADirectoryError NotImplemented NotImplementedError OSError OverflowError PendingDeprecationWarning PermissionError
	ProcessLookupError PythonFinalizationError RecursionError ReferenceError ResourceWarning RuntimeError RuntimeWarning
	StopAsyncIteration StopIteration SyntaxError SyntaxWarning SystemError SystemExit TabError TimeoutError True TypeError
	UnboundLocalError UnicodeDecodeError UnicodeEncodeError UnicodeError UnicodeTranslateError UnicodeWarning UserWarning
	ValueError Warning WindowsError ZeroDivisionError __build_class__ __debug__ __import__ abs aiter all anext any ascii bin bool
	breakpoint bytearray bytes callable chr classmethod compile complex copyright credits delattr dict dir divmod enumerate eval
	exec exit filter float format frozenset getattr globals hasattr hash help hex id input int isinstance issubclass iter len
	license list locals map max memoryview min next object oct open ord pow print property quit range repr reveal_type reversed
	round set setattr slice sorted staticmethod str sum super tuple type vars zip`)

// isImplicit knows the names that each module or class has of itself.
var isImplicit = words(`__annotations__ __builtins__ __cached__ __class__ __dict__ __doc__ __file__ __loader__ __module__
	__name__ __package__ __path__ __qualname__ __spec__`)

// isPlainType knows the built-in types whose values can be neither called nor awaited.
var isPlainType = words(`bool bytes dict float frozenset int list set str tuple`)

// isCollection knows the generic types whose first argument is what a loop over them gives.
var isCollection = words(`AbstractSet AsyncGenerator AsyncIterable AsyncIterator Collection Deque FrozenSet Generator
	Iterable Iterator List MutableSequence Sequence Set deque frozenset list set`)

// isMapping knows the generic types whose arguments are a key and a value.
var isMapping = words(`DefaultDict Dict Mapping MutableMapping OrderedDict defaultdict dict`)

// isQualifier knows the generic forms that stand for their first argument.
var isQualifier = words(`Annotated ClassVar Final InitVar NotRequired ReadOnly Required`)

// mayBeAwaitable knows the types that a coroutine suits.
var mayBeAwaitable = words(`Any AsyncGenerator AsyncIterator Awaitable Coroutine Future Task object`)

// expectsFault knows the exceptions that a fault raises, and the functions by which a test asks for any.
var expectsFault = words(`AttributeError ImportError KeyError ModuleNotFoundError NameError TypeError UnboundLocalError
	ValidationError ValueError assertRaises raises`)

// keepsSignature knows the libraries' decorators that leave a function's parameters as they are.
var keepsSignature = words(`abstractmethod asynccontextmanager cache cached_property classmethod computed_field contextmanager
	deprecated final lru_cache no_type_check override property staticmethod`)

// keepsClass knows the libraries' decorators that give a class no members but special ones.
var keepsClass = words(`dataclass dataclass_transform deprecated final runtime_checkable total_ordering unique verify`)

// isAttrsDecorator knows those by which attrs makes a class of the fields in its body.
var isAttrsDecorator = words(`attr.define attr.frozen attr.mutable attr.s attrs.define attrs.frozen attrs.mutable`)

// isAttrsField knows the functions by which attrs describes a field.
var isAttrsField = words(`attr.attr attr.attrib attr.field attr.ib attrs.field`)

// sharesName knows the decorators under which one name is defined several times.
var sharesName = words(`deleter getter overload register setter`)

// narrowsType knows the functions that tell more about their first argument than its declared type does.
var narrowsType = words(`assertIsInstance callable getattr hasattr isawaitable iscoroutine isfuture isinstance issubclass setattr type`)

// isLibraryFixture knows the fixtures of pytest and of its usual plugins, which a project may override or not.
var isLibraryFixture = words(`admin_client admin_user aiohttp_client anyio_backend benchmark browser cache capfd capfdbinary caplog
	capsys capsysbinary class_mocker client context db django_db_setup doctest_namespace event_loop event_loop_policy faker
	httpx_mock live_server mocker module_mocker monkeypatch page pytestconfig pytester record_property recwarn request
	requests_mock respx_mock rf session_mocker settings snapshot subtests testdir tmp_path tmp_path_factory tmpdir
	tmpdir_factory transactional_db unused_tcp_port worker_id`)
