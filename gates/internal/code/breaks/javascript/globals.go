package javascript

import (
	"strings"
	"sync"
)

// globals are values and types that need no import. The list only saves time, so it leaves out those that
// projects often import under the same name, such as Text, History, Image, Request, Node, crypto and event.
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
