;; The two passes over every frame, with the vector instructions that JavaScript and OpenCV.js lack.
;; scripts/pixels.js brings the pixels a piece at a time. Each function works in place, and runs past the piece's end.
(module
  (memory (export "memory") 4)

  ;; Turns red, green, blue and alpha into blue, green and red, four pixels at a time.
  (func (export "toBgr") (param $bytes i32) (local $from i32) (local $to i32)
    (loop $next
      (v128.store (local.get $to)
        (i8x16.shuffle 2 1 0 6 5 4 10 9 8 14 13 12 0 0 0 0 (v128.load (local.get $from)) (v128.const i64x2 0 0)))
      (local.set $to (i32.add (local.get $to) (i32.const 12)))
      (br_if $next (i32.lt_u (local.tee $from (i32.add (local.get $from) (i32.const 16))) (local.get $bytes)))))

  ;; Averages squares of four pixels, rounding as OpenCV does. One row starts at 0, and the other at $below.
  (func (export "halve") (param $bytes i32) (param $below i32) (local $from i32) (local $to i32) (local $sums v128)
    (loop $next
      ;; Each colour of a pixel is put beside the same colour of its neighbour, and added to it.
      (local.set $sums
        (i16x8.add
          (i16x8.extadd_pairwise_i8x16_u
            (i8x16.shuffle 0 3 1 4 2 5 6 9 7 10 8 11 0 0 0 0 (v128.load (local.get $from)) (v128.const i64x2 0 0)))
          (i16x8.extadd_pairwise_i8x16_u
            (i8x16.shuffle 0 3 1 4 2 5 6 9 7 10 8 11 0 0 0 0
              (v128.load (i32.add (local.get $from) (local.get $below))) (v128.const i64x2 0 0)))))
      (local.set $sums (i16x8.shr_u (i16x8.add (local.get $sums) (v128.const i16x8 2 2 2 2 2 2 2 2)) (i32.const 2)))
      (v128.store64_lane 0 (local.get $to) (i8x16.narrow_i16x8_u (local.get $sums) (local.get $sums)))
      (local.set $to (i32.add (local.get $to) (i32.const 6)))
      (br_if $next (i32.lt_u (local.tee $from (i32.add (local.get $from) (i32.const 12))) (local.get $bytes))))))
