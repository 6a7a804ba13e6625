/* Runs a target without libFuzzer: on its seeds, and on copies with a few bytes changed. Given a
 * folder, it writes the seeds there instead. */
#include "fuzz/fuzz.h"

#include "support/random.h"

enum {
    CHANGED_COPIES = 60
};

static void try_seed(const uint8_t *seed, size_t size, uint64_t random)
{
    int64_t before = fuzz_accepted;
    LLVMFuzzerTestOneInput(seed, size);
    require(fuzz_accepted == before + 1);
    for (int32_t i = 0; i < CHANGED_COPIES; i++) {
        size_t kept = i % 8 ? size : 1 + random_next(&random) % size;
        uint8_t *copy = fuzz_copy(seed, kept);
        for (int32_t changes = 1 + i % 3; changes > 0; changes--)
            copy[random_next(&random) % kept] ^= 1U << random_between(&random, 0, 7);
        LLVMFuzzerTestOneInput(copy, kept);
        free(copy);
    }
}

int main(int argc, char **argv)
{
    static uint8_t seed[FUZZ_MAX_SEED];
    size_t size;
    for (int32_t index = 0; (size = fuzz_seed(index, seed)) > 0; index++) {
        if (argc < 2) {
            try_seed(seed, size, (uint64_t)index);
            continue;
        }
        char path[4096];
        (void)snprintf(path, sizeof path, "%s/seed-%d", argv[1], (int)index);
        require(mc_file_write(path, seed, size, 0, NULL) == MC_OK);
    }
    return 0;
}
