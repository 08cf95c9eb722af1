/* Integers of any width, and floating-point numbers, as LLVM writes them. */
#include "bitcode/print/state.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Decimal conversion takes quadratic time, so longer numbers are written in hexadecimal, which LLVM also reads. */
enum { MOST_DECIMAL_WORDS = 64, MOST_LIMBS = 2 * MOST_DECIMAL_WORDS, BILLION = 1000000000 };

void ir_put_integer(Writer *out, uint64_t bits, uint64_t width)
{
    if (width == 1) {
        put_string(out, bits & 1 ? "true" : "false");
        return;
    }
    const uint64_t sign = UINT64_C(1) << (MIN(width, 64) - 1), mask = sign | (sign - 1);
    if (bits & sign)
        put_char(out, '-');
    put_number(out, (bits & sign ? 0 - bits : bits) & mask);
}

static void put_limbs(Writer *out, uint32_t *limbs, size_t count)
{
    uint32_t groups[MOST_LIMBS * 9 / 8];
    size_t group_count = 0;
    do {
        uint64_t rest = 0;
        for (size_t i = count; i--; rest %= BILLION) {
            rest = rest << 32 | limbs[i];
            limbs[i] = (uint32_t)(rest / BILLION);
        }
        groups[group_count++] = (uint32_t)rest;
        while (count && !limbs[count - 1])
            count--;
    } while (count);
    put_number(out, groups[--group_count]);
    while (group_count)
        put_format(out, "%09" PRIu32, groups[--group_count]);
}

void ir_put_wide_integer(Writer *out, const uint64_t *words, size_t count, uint64_t width)
{
    count = (size_t)MIN(count, (width + 63) / 64);
    if (count > MOST_DECIMAL_WORDS) {
        put_string(out, "u0x");
        while (count)
            put_format(out, "%016" PRIX64, words[--count]);
        return;
    }
    /* Leading zero words are not stored, so only a number of full length can be negative. */
    const size_t top = (size_t)(width - 1) / 64;
    const bool is_negative = top < count && words[top] >> (width - 1) % 64 & 1;
    uint32_t limbs[MOST_LIMBS];
    bool carry = true;
    for (size_t i = 0; i < count; i++) {
        uint64_t word = is_negative ? ~words[i] + carry : words[i];
        carry &= !word;
        word &= i == top ? UINT64_MAX >> (63 - (width - 1) % 64) : UINT64_MAX;
        limbs[2 * i] = (uint32_t)word;
        limbs[2 * i + 1] = (uint32_t)(word >> 32);
    }
    put_string(out, is_negative ? "-" : "");
    put_limbs(out, limbs, 2 * count);
}

/* The processor's conversion would change a signalling NaN. */
static uint64_t widen(uint32_t bits)
{
    float narrow;
    memcpy(&narrow, &bits, sizeof narrow);
    if (isnan(narrow))
        return (uint64_t)(bits >> 31) << 63 | UINT64_C(0x7ff) << 52 | (uint64_t)(bits & 0x7fffff) << 29;
    const double wide = narrow;
    uint64_t wide_bits;
    memcpy(&wide_bits, &wide, sizeof wide);
    return wide_bits;
}

/* Seven digits if they give the number back exactly, and otherwise its bits. */
static void put_double(Writer *out, uint64_t bits)
{
    double number;
    memcpy(&number, &bits, sizeof number);
    char digits[32];
    snprintf(digits, sizeof digits, "%e", number);
    if (isfinite(number) && strtod(digits, nullptr) == number)
        put_string(out, digits);
    else
        put_format(out, "0x%" PRIX64, bits);
}

void ir_put_float(Writer *out, TypeKind kind, const uint64_t *words)
{
    if (kind == TYPE_HALF)
        put_format(out, "0xH%04" PRIX64, words[0] & 0xffff);
    else if (kind == TYPE_FLOAT || kind == TYPE_DOUBLE)
        put_double(out, kind == TYPE_FLOAT ? widen((uint32_t)words[0]) : words[0]);
    else if (kind == TYPE_X86_FP80)
        put_format(out, "0xK%016" PRIX64 "%04" PRIX64, words[0], words[1] & 0xffff);
    else
        put_format(out, "0x%c%016" PRIX64 "%016" PRIX64, kind == TYPE_FP128 ? 'L' : 'M', words[0], words[1]);
}
