package rust

// keyedObject reads an object of json! and its like: { "key": value, ... }.
func (w macroReader) keyedObject() value {
	w.nested(func() { w.Group(w.keyedEntries) })
	return value{}
}

// keyedEntries reads "key": value or "key" => value. Whatever the macro, such a value is an expression.
func (w macroReader) keyedEntries() {
	outer := w.inKeyedValue
	w.inKeyedValue = true
	for !w.Done() {
		w.settle(w.expression())
		if !w.Take(":") {
			w.Expect("=>")
		}
		w.settle(w.expression())
		if !w.Done() {
			w.Expect(",")
		}
	}
	w.inKeyedValue = outer
}
