package javascript

import (
	"path"
	"slices"
	"strings"
	"sync"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/javascript/modules"
	"gitgm/gates/internal/code/breaks/javascript/syntax"
)

// globals are values and types that need no import. The list only saves time, so it leaves out the sharedNames.
var globals = wordSet(`
	super arguments globalThis NaN Infinity eval isNaN isFinite parseInt parseFloat
	encodeURI encodeURIComponent decodeURI decodeURIComponent escape unescape
	Object Function Boolean Symbol Number BigInt Math Date String RegExp Array Map Set WeakMap WeakSet WeakRef JSON Promise Reflect Proxy Intl
	Error AggregateError EvalError RangeError ReferenceError SyntaxError TypeError URIError
	ArrayBuffer SharedArrayBuffer Atomics DataView WebAssembly Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array
	Int32Array Uint32Array Float32Array Float64Array BigInt64Array BigUint64Array
	console setTimeout clearTimeout setInterval clearInterval setImmediate clearImmediate queueMicrotask structuredClone
	fetch atob btoa performance URL URLSearchParams Headers FormData Blob AbortController AbortSignal TextEncoder TextDecoder
	ReadableStream WritableStream TransformStream EventTarget CustomEvent DOMException MessageChannel MessageEvent BroadcastChannel
	process Buffer global require module exports __dirname __filename Bun Deno
	window self document navigator localStorage sessionStorage indexedDB getComputedStyle matchMedia alert
	requestAnimationFrame cancelAnimationFrame requestIdleCallback cancelIdleCallback
	ResizeObserver MutationObserver IntersectionObserver FileReader XMLHttpRequest DOMParser DOMRect
	HTMLElement HTMLInputElement HTMLTextAreaElement HTMLButtonElement HTMLAnchorElement HTMLCanvasElement SVGElement
	KeyboardEvent MouseEvent PointerEvent TouchEvent WheelEvent DragEvent FocusEvent ClipboardEvent StorageEvent
	CompositionEvent TransitionEvent CloseEvent ShadowRoot DocumentFragment DataTransfer Path2D FinalizationRegistry __DEV__`)

// sharedNames are globals that projects often import under the same name, so that an import which is dropped is still a fault.
var sharedNames = wordSet(`Request Response Event File Node Element Document Text Comment Image Option History Location Worker WebSocket`)

// globalTypes need no import where a type stands.
var globalTypes = wordSet(`
	any unknown never void object string number boolean symbol bigint intrinsic
	Partial Required Readonly Record Pick Omit Exclude Extract NonNullable NoInfer Awaited Parameters ConstructorParameters
	ReturnType InstanceType ThisType ThisParameterType OmitThisParameter Uppercase Lowercase Capitalize Uncapitalize
	ReadonlyArray ReadonlyMap ReadonlySet ArrayLike PromiseLike PropertyKey PropertyDescriptor TemplateStringsArray
	Iterable Iterator IterableIterator IteratorResult AsyncIterable AsyncIterator AsyncIterableIterator Generator AsyncGenerator
	RegExpMatchArray RegExpExecArray ArrayBufferLike ArrayBufferView ErrorOptions PromiseSettledResult
	RequestInit RequestInfo ResponseInit HeadersInit BodyInit BufferEncoding EventListener NodeJS React JSX
	PromiseFulfilledResult PromiseRejectedResult ProxyHandler Disposable AsyncDisposable CSSStyleDeclaration CanvasRenderingContext2D
	EventListenerOptions AddEventListenerOptions EventListenerOrEventListenerObject FrameRequestCallback
	ReadableStreamDefaultController ReadableStreamDefaultReader`)

// testGlobals are given by some test runners, and imported from others.
var testGlobals = wordSet(`describe it test expect suite before after beforeEach afterEach beforeAll afterAll jest vi`)

func wordSet(words string) func() map[string]bool {
	return sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for word := range strings.FieldsSeq(words) {
			set[word] = true
		}
		return set
	})
}

func isListedGlobal(n *syntax.Node) bool {
	if !n.Is(syntax.TypeName) {
		return globals()[n.Name]
	}
	isElement := strings.HasPrefix(n.Name, "HTML") || strings.HasPrefix(n.Name, "SVG")
	return globals()[n.Name] || globalTypes()[n.Name] || isElement && strings.HasSuffix(n.Name, "Element")
}

// hasTestGlobals is false only for a file that has to import what its tests are written with.
func (c *fileCheck) hasTestGlobals() bool {
	declared := c.file.Root.Scope.Names
	importsThem := declared["describe"] != nil || declared["it"] != nil || declared["test"] != nil
	return !importsThem || modules.HasTestGlobals(c.tree, path.Dir(c.file.Path))
}

// globalness says how a name is given to all files.
type globalness int

const (
	notGlobal   globalness = iota
	maybeGlobal            // by a type or an assignment, which a library may take over
	scriptGlobal
)

type globalKey string

// maxGlobalFiles is how many changed files are searched for the declaration of a global.
const maxGlobalFiles = 40

// changedGlobal says whether a file that either side has changed gives a name to all others.
func (c *fileCheck) changedGlobal(name string) globalness {
	return checker.Remember(c.tree, globalKey(name), func() globalness {
		changed := c.tree.ChangedWith(name)
		found := notGlobal
		for _, other := range changed[:min(len(changed), maxGlobalFiles)] {
			found = max(found, globalIn(c.tree.File(other), name))
		}
		return found
	})
}

var globalObjects = []string{"globalThis", "window", "global"}

func globalIn(file *checker.File, name string) globalness {
	if file == nil || !syntax.IsCode(file.Path) {
		return notGlobal
	}
	isSet := func(object string) bool { return strings.Contains(file.Text, object+"."+name+" =") }
	if slices.ContainsFunc(globalObjects, isSet) {
		return maybeGlobal
	}
	parsed := syntax.Of(file)
	if parsed == nil {
		return globalInUnparsed(file)
	}
	isScript := !parsed.IsModule && !parsed.CommonJS().IsUsed && !strings.Contains(file.Text, "require(")
	isDeclared := isScript && parsed.Root.Scope.Names[name] != nil
	addsToGlobal := func(n *syntax.Node) bool {
		return n.Is(syntax.Namespace) && n.Name == "global" && n.Scope != nil && n.Scope.Names[name] != nil
	}
	switch {
	case isDeclared && !parsed.IsTyped:
		return scriptGlobal
	case isDeclared, slices.ContainsFunc(parsed.Root.Items, addsToGlobal):
		return maybeGlobal
	}
	return notGlobal
}

// globalInUnparsed allows that a half-written script still declares a name.
func globalInUnparsed(file *checker.File) globalness {
	isHeld := func(word string) bool { return strings.Contains(file.Text, word) }
	if slices.ContainsFunc([]string{"import ", "export", "require("}, isHeld) {
		return notGlobal
	}
	return maybeGlobal
}
