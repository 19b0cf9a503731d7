; What Python needs in order to reach the module's memory. See `wasm.py` for the halves.

define i64 @load(ptr %address) {
  %word = load i64, ptr %address
  ret i64 %word
}

define void @store(ptr %address, i32 %high, i32 %low) {
  %word = call i64 @join(i32 %high, i32 %low)
  store i64 %word, ptr %address
  ret void
}

define void @zero(ptr %address, i32 %size) {
  call void @llvm.memset.p0.i32(ptr %address, i8 0, i32 %size, i1 false)
  ret void
}

; WebAssembly has no prefetch. Loads that nothing waits for overlap their cache misses nearly as well.
define void @prefetch(ptr %address, i32, i32, i32) {
  load volatile i8, ptr %address
  ret void
}

define i64 @join(i32 %high, i32 %low) {
  %wide_high = zext i32 %high to i64
  %wide_low = zext i32 %low to i64
  %shifted = shl i64 %wide_high, 32
  %word = or i64 %shifted, %wide_low
  ret i64 %word
}
