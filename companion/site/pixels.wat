;; The three passes over every frame, with the vector instructions that JavaScript and OpenCV.js lack.
;; They work on Python's arrays where those lie. Each may read a few bytes past an array, but writes none there.
(module
  (import "python" "memory" (memory 0))

  ;; Turns red, green, blue and alpha into blue, green and red, in place. $end - $from is a multiple of 16.
  (func (export "toBgr") (param $from i32) (param $end i32) (local $to i32)
    (local.set $to (local.get $from))
    (loop $next
      (v128.store (local.get $to)
        (i8x16.swizzle (v128.load (local.get $from)) (v128.const i8x16 2 1 0 6 5 4 10 9 8 14 13 12 0 0 0 0)))
      (local.set $to (i32.add (local.get $to) (i32.const 12)))
      (br_if $next (i32.lt_u (local.tee $from (i32.add (local.get $from) (i32.const 16))) (local.get $end)))))

  ;; Averages squares of four pixels, rounding as OpenCV does. $to has $height rows of $width pixels, at least two.
  ;; $from has twice as many each way, in rows $stride bytes apart.
  (func (export "halve") (param $from i32) (param $stride i32) (param $to i32) (param $width i32) (param $height i32)
    (local $at i32) (local $last i32) (local $above i32) (local $beside v128) (local $two v128)
    ;; Puts each colour of a pixel beside the same colour of its neighbour.
    (local.set $beside (v128.const i8x16 0 3 1 4 2 5 6 9 7 10 8 11 0 0 0 0))
    (local.set $last (i32.mul (i32.sub (local.get $width) (i32.const 2)) (i32.const 3)))
    (loop $row
      (local.set $at (i32.const -6))
      (loop $pair
        ;; In a row of odd width, the last pair overlaps the one before.
        (local.set $at (i32.add (local.get $at) (i32.const 6)))
        (local.set $at (select (local.get $at) (local.get $last) (i32.lt_u (local.get $at) (local.get $last))))
        (local.set $above (i32.add (local.get $from) (i32.shl (local.get $at) (i32.const 1))))
        (local.set $two
          (i16x8.add
            (i16x8.extadd_pairwise_i8x16_u (i8x16.swizzle (v128.load (local.get $above)) (local.get $beside)))
            (i16x8.extadd_pairwise_i8x16_u
              (i8x16.swizzle (v128.load (i32.add (local.get $above) (local.get $stride))) (local.get $beside)))))
        (local.set $two (i16x8.shr_u (i16x8.add (local.get $two) (v128.const i16x8 2 2 2 2 2 2 2 2)) (i32.const 2)))
        (local.set $two (i8x16.narrow_i16x8_u (local.get $two) (local.get $two)))
        (v128.store32_lane 0 (i32.add (local.get $to) (local.get $at)) (local.get $two))
        (v128.store16_lane offset=4 2 (i32.add (local.get $to) (local.get $at)) (local.get $two))
        (br_if $pair (i32.ne (local.get $at) (local.get $last))))
      (local.set $from (i32.add (local.get $from) (i32.shl (local.get $stride) (i32.const 1))))
      (local.set $to (i32.add (local.get $to) (i32.add (local.get $last) (i32.const 6))))
      (br_if $row (local.tee $height (i32.sub (local.get $height) (i32.const 1))))))

  ;; Blends the four pixels round each of $count points, at least one. A point outside the picture moves to its edge.
  (func (export "sample")
    (param $from i32) (param $width i32) (param $height i32) (param $points i32) (param $count i32) (param $to i32)
    (local $edge v128) (local $point v128) (local $whole v128) (local $share v128) (local $above i32)
    (local $upper v128) (local $lower v128) (local $left v128) (local $right v128)
    (local.set $edge (i32x4.replace_lane 1 (i32x4.splat (local.get $width)) (local.get $height)))
    (local.set $edge (f32x4.convert_i32x4_s (i32x4.sub (local.get $edge) (v128.const i32x4 1 1 1 1))))
    (loop $next
      (local.set $point
        (f32x4.pmin (local.get $edge) (f32x4.pmax (v128.const i64x2 0 0) (v128.load64_zero (local.get $points)))))
      (local.set $whole (i32x4.trunc_sat_f32x4_s (local.get $point)))
      (local.set $share (f32x4.sub (local.get $point) (f32x4.convert_i32x4_s (local.get $whole))))
      (local.set $above
        (i32.add (local.get $from)
          (i32.mul (i32.const 3)
            (i32.add (i32x4.extract_lane 0 (local.get $whole))
              (i32.mul (i32x4.extract_lane 1 (local.get $whole)) (local.get $width))))))
      (local.set $upper (v128.load64_zero (local.get $above)))
      ;; A row that has no weight isn't read, since the last has none below it.
      (local.set $lower
        (v128.load64_zero
          (i32.add (local.get $above)
            (select (i32.mul (local.get $width) (i32.const 3)) (i32.const 0) (i32x4.extract_lane 1 (local.get $share))))))
      (local.set $left (call $blend (call $first (local.get $upper)) (call $first (local.get $lower))
        (f32x4.extract_lane 1 (local.get $share))))
      (local.set $right (call $blend
        (call $first (i64x2.shr_u (local.get $upper) (i32.const 24)))
        (call $first (i64x2.shr_u (local.get $lower) (i32.const 24)))
        (f32x4.extract_lane 1 (local.get $share))))
      (local.set $left (call $blend (local.get $left) (local.get $right) (f32x4.extract_lane 0 (local.get $share))))
      (local.set $left (i32x4.trunc_sat_f32x4_s (f32x4.nearest (local.get $left))))
      (v128.store8_lane 0 (local.get $to) (local.get $left))
      (v128.store8_lane offset=1 4 (local.get $to) (local.get $left))
      (v128.store8_lane offset=2 8 (local.get $to) (local.get $left))
      (local.set $points (i32.add (local.get $points) (i32.const 8)))
      (local.set $to (i32.add (local.get $to) (i32.const 3)))
      (br_if $next (local.tee $count (i32.sub (local.get $count) (i32.const 1))))))

  ;; The first pixel's colours, as floats.
  (func $first (param $bytes v128) (result v128)
    (f32x4.convert_i32x4_s (i32x4.extend_low_i16x8_u (i16x8.extend_low_i8x16_u (local.get $bytes)))))

  (func $blend (param $one v128) (param $other v128) (param $share f32) (result v128)
    (f32x4.add (local.get $one)
      (f32x4.mul (f32x4.splat (local.get $share)) (f32x4.sub (local.get $other) (local.get $one))))))
