// Include this before Highway's headers.
#pragma once

// For bitwise logic these targets add nothing but compile time. The scalar one cannot shuffle bytes.
#define HWY_DISABLED_TARGETS \
  (HWY_SSE4 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#define HWY_BROKEN_EMU128 0
