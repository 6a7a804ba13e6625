/* A mutator for the text formats. Changing bytes rarely leaves a valid file, so half of the time
 * this replaces a number with one at the end of some range. */
#include "fuzz/fuzz.h"

#include "support/random.h"

#include <ctype.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);

static bool in_number(uint8_t letter)
{
    return isdigit(letter) || letter == '.' || letter == '-';
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    static const char *const numbers[] = {
        "0",     "1",     "2",      "3",      "16",       "63",         "64",
        "65",    "89",    "120",    "256",    "512",      "1024",       "4096",
        "8192",  "32767", "65536",  "131072", "-1",       "-1024",      "-65536",
        "0.001", "0.01",  "0.0625", "0.999",  "10000000", "2147483647", "-2147483648",
    };
    uint64_t random = seed;
    size_t start = size ? random_next(&random) % size : 0;
    while (start < size && !isdigit(data[start]))
        start++;
    if (start == size || random_next(&random) % 2)
        return LLVMFuzzerMutate(data, size, capacity);

    size_t end = start;
    while (end < size && in_number(data[end]))
        end++;
    while (start > 0 && in_number(data[start - 1]))
        start--;
    const char *number = numbers[random_next(&random) % (sizeof numbers / sizeof *numbers)];
    size_t length = strlen(number), changed = size - (end - start) + length;
    if (changed > capacity)
        return LLVMFuzzerMutate(data, size, capacity);
    memmove(data + start + length, data + end, size - end);
    for (size_t i = 0; i < length; i++)
        data[start + i] = (uint8_t)number[i];
    return changed;
}
