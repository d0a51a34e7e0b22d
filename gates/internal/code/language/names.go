package language

// Names says how package byname matches a use to its declaration.
type Names struct {
	// ByName is set when the language has no checker of its own, and so is left to that package.
	ByName bool

	// How things are declared.

	// ValueWords start a field, a constant or a variable, in the grammar KeywordFirst.
	ValueWords Words
	// AliasWord starts another name for a type, as in "typealias A = B".
	AliasWord string
	// Constructor is the method that a type's "new" calls.
	Constructor string
	// DefaultConstructor is set when a class that declares none has one without parameters.
	DefaultConstructor bool
	// Extensible is set when any file may add members to a type.
	Extensible bool
	// Hooks are the words by which a file may give its types members that it does not spell out.
	Hooks Words

	// What needs no declaration.

	// Self and Super stand for the type around the code, and for its parent.
	Self, Super Words
	// Implicit are the variables that the language declares.
	Implicit Words
	// Universal are the members that all values have.
	Universal Words
	// Preloaded are the packages that need no import.
	Preloaded Words

	// How things are called.

	// CallsTypes is set when a constructor is called by its type's name, with no "new".
	CallsTypes bool
	// Labels is set when a parameter's label is part of the function's name.
	Labels bool
	// SpareArguments is set when a call may pass more than a function takes.
	SpareArguments bool
	// Converts is set when a type may take a value of an unrelated type, through a conversion that it declares.
	Converts bool
}
