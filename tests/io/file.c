#include "support/check.h"

#include "io/file.h"

#include <maskcast/io.h>

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static char folder[32];
static bool disk_is_failing;

/* Stands in for the system's, so that a test can make it fail. */
int fsync(int descriptor) /* NOLINT(readability-inconsistent-declaration-parameter-name) */
{
    (void)descriptor;
    errno = EIO;
    return disk_is_failing ? -1 : 0;
}

static int enter_new_folder(void **state)
{
    (void)snprintf(folder, sizeof folder, "file-test-XXXXXX");
    return !mkdtemp(folder) || chdir(folder) != 0;
}

/** Fails where a test has left any file but "a" and "b", such as a temporary one. */
static int remove_folder(void **state)
{
    (void)remove("a");
    (void)remove("b");
    return chdir("..") != 0 || rmdir(folder) != 0;
}

static void assert_holds(const char *path, const char *text)
{
    char *bytes;
    size_t size;
    assert_ok(mc__file_read(path, 100, NULL, &bytes, &size, NULL));
    assert_int_equal(size, strlen(text));
    assert_string_equal(bytes, text);
    free(bytes);
}

static void a_write_replaces_a_file_unless_told_to_keep_it(void **state)
{
    assert_ok(mc_file_write("a", "first", 5, MC_KEEP_EXISTING, NULL));
    assert_int_equal(mc_file_write("a", "second", 6, MC_KEEP_EXISTING, NULL), MC_ERROR_FILE);
    assert_holds("a", "first");
    assert_ok(mc_file_write("a", NULL, 0, 0, NULL));
    assert_holds("a", "");
}

static void a_file_is_replaced_only_once_the_new_one_is_on_the_disk(void **state)
{
    assert_ok(mc_file_write("a", "old", 3, 0, NULL));
    disk_is_failing = true;
    mc_status status = mc_file_write("a", "new", 3, 0, NULL);
    disk_is_failing = false;
    assert_int_equal(status, MC_ERROR_FILE);
    assert_holds("a", "old");
}

static void a_write_that_runs_out_of_room_destroys_nothing(void **state)
{
    assert_ok(mc_file_write("a", "old", 3, 0, NULL));
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    (void)signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max}), 0);
    mc_error error;
    mc_status replaced = mc_file_write("a", "too long", 8, 0, &error);
    mc_status created = mc_file_write("c", "too long", 8, MC_KEEP_EXISTING, NULL);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_int_equal(replaced, MC_ERROR_FILE);
    assert_int_equal(created, MC_ERROR_FILE);
    assert_non_null(strstr(error.message, "a: cannot write"));
    assert_holds("a", "old");
}

static void a_write_keeps_links_and_permissions(void **state)
{
    assert_ok(mc_file_write("a", "old", 3, 0, NULL));
    assert_int_equal(chmod("a", 0640), 0);
    assert_int_equal(symlink("a", "b"), 0);
    assert_ok(mc_file_write("b", "new", 3, 0, NULL));
    assert_holds("a", "new");
    struct stat facts;
    assert_int_equal(stat("a", &facts), 0);
    assert_int_equal(facts.st_mode & 0777, 0640);
}

static void a_write_follows_a_link_to_a_file_that_is_yet_to_be(void **state)
{
    char path[64];
    (void)snprintf(path, sizeof path, "../%s/b", folder);
    assert_int_equal(symlink("a", "b"), 0);
    assert_ok(mc_file_write(path, "new", 3, 0, NULL));
    assert_holds("a", "new");
}

static void a_write_keeps_the_owner(void **state)
{
    assert_ok(mc_file_write("a", "old", 3, 0, NULL));
    if (chown("a", 1234, 5678) != 0)
        skip();
    assert_ok(mc_file_write("a", "new", 3, 0, NULL));
    struct stat facts;
    assert_int_equal(stat("a", &facts), 0);
    assert_int_equal(facts.st_uid, 1234);
    assert_int_equal(facts.st_gid, 5678);
}

static void a_pipe_is_written_to_and_not_replaced(void **state)
{
    assert_int_equal(mkfifo("a", 0600), 0);
    int reader = open("a", O_RDONLY | O_NONBLOCK);
    assert_ok(mc_file_write("a", "text", 4, 0, NULL));
    char got[8];
    assert_int_equal(read(reader, got, sizeof got), 4);
    assert_int_equal(close(reader), 0);
}

/* "b" leads to the descriptor, as /dev/stdout does. */
static void a_descriptor_is_written_to_where_it_stands(void **state)
{
    char path[32];
    int log = dup(STDERR_FILENO);
    (void)snprintf(path, sizeof path, "/dev/fd/%d", log);
    assert_int_equal(symlink(path, "b"), 0);
    assert_int_equal(close(log), 0);
    assert_int_equal(open("a", O_WRONLY | O_CREAT, 0600), log);
    assert_int_equal(write(log, "one ", 4), 4);
    assert_ok(mc_file_write("b", "two ", 4, 0, NULL));
    assert_int_equal(write(log, "three", 5), 5);
    assert_int_equal(close(log), 0);
    assert_holds("a", "one two three");
}

enum {
    KINDS = 5
};

/** A set with one file of each kind. */
static mc_file_set *set_of(const char *const paths[KINDS])
{
    mc_file_set *set;
    mc_mask *mask;
    mc_settings *settings;
    mc_replay *replay;
    mc_pixels pixels = {(const uint8_t *)"", 1, .width = 1, .height = 1, .channels = 1};
    assert_ok(mc_file_set_create(NULL, &set));
    assert_ok(mc_mask_from_pixels(&pixels, NULL, NULL, &mask, NULL));
    assert_ok(mc_settings_create(NULL, &settings));
    assert_ok(mc_settings_assign(settings, "image.scale=2", NULL));
    assert_ok(mc_replay_create(NULL, &replay));
    assert_ok(mc_file_set_add(set, paths[0], "new", 3, 0, NULL));
    assert_ok(mc_file_set_add_settings(set, settings, paths[1], 0, NULL));
    assert_ok(mc_file_set_add_pixels(set, &pixels, paths[2], NULL));
    assert_ok(mc_file_set_add_mask(set, mask, paths[3], NULL));
    assert_ok(mc_file_set_add_replay(set, replay, NULL, 0, paths[4], NULL));
    mc_mask_destroy(mask);
    mc_settings_destroy(settings);
    mc_replay_destroy(replay);
    return set;
}

static void a_set_writes_nothing_until_it_is_committed(void **state)
{
    const char *paths[KINDS] = {"a", "b", "c", "d", "e"};
    assert_ok(mc_file_write("a", "old", 3, 0, NULL));
    mc_file_set *set = set_of(paths);
    assert_holds("a", "old");
    for (int i = 1; i < KINDS; i++)
        assert_int_not_equal(access(paths[i], F_OK), 0);
    assert_ok(mc_file_set_commit(set, NULL));
    mc_file_set_destroy(set);
    assert_holds("a", "new");
    assert_holds("b", "[image]\nscale = 2\n");
    for (int i = 2; i < KINDS; i++)
        assert_int_equal(remove(paths[i]), 0);
}

/* A missing folder fails before any file is in place, and a folder as the target only after. */
static void a_set_replaces_all_or_none_whichever_file_fails(void **state)
{
    assert_ok(mc_file_write("a", "old a", 5, 0, NULL));
    assert_ok(mc_file_write("b", "old b", 5, 0, NULL));
    for (int i = 0; i < 2 * KINDS; i++) {
        const char *paths[KINDS] = {"a", "c", "b", "a", "d"};
        const char *bad = paths[i % KINDS] = i < KINDS ? "none/a" : "..";
        mc_file_set *set = set_of(paths);
        mc_error error;
        assert_int_equal(mc_file_set_commit(set, &error), MC_ERROR_FILE);
        mc_file_set_destroy(set);
        assert_memory_equal(error.message, bad, strlen(bad));
        assert_holds("a", "old a");
        assert_holds("b", "old b");
    }
}

static void a_set_keeps_a_file_that_appears_meanwhile(void **state)
{
    mc_file_set *set;
    assert_ok(mc_file_set_create(NULL, &set));
    assert_ok(mc_file_set_add(set, "c", "first", 5, MC_KEEP_EXISTING, NULL));
    assert_ok(mc_file_set_add(set, "c", "second", 6, MC_KEEP_EXISTING, NULL));
    assert_int_equal(mc_file_set_commit(set, NULL), MC_ERROR_FILE);
    mc_file_set_destroy(set);
}

static void a_read_stops_at_its_limit(void **state)
{
    char *bytes;
    size_t size;
    mc_error error;
    assert_ok(mc_file_write("a", "12345", 5, 0, NULL));
    assert_ok(mc__file_read("a", 5, NULL, &bytes, &size, NULL));
    free(bytes);
    assert_int_equal(mc__file_read("a", 4, NULL, &bytes, &size, &error), MC_ERROR_LIMIT);
    assert_string_equal(error.message, "a: the file is larger than the limit of 4 bytes");
    assert_int_equal(mc__file_read("/dev/zero", 1 << 20, NULL, &bytes, &size, NULL),
                     MC_ERROR_LIMIT);
    assert_null(bytes);
}

static void a_folder_or_a_missing_file_is_named_in_the_message(void **state)
{
    mc_image *image;
    mc_error error;
    assert_int_equal(mc_image_load("none.png", NULL, &image, &error), MC_ERROR_FILE);
    assert_non_null(strstr(error.message, "none.png: cannot read: No such file"));
    assert_int_equal(mc_image_load(".", NULL, &image, &error), MC_ERROR_FILE);
    assert_non_null(strstr(error.message, "directory"));
    assert_int_equal(mc_file_write("none/a", "", 0, 0, &error), MC_ERROR_FILE);
    assert_non_null(strstr(error.message, "none/a: cannot write: No such file"));
}

#define IN_NEW_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_new_folder, remove_folder)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_NEW_FOLDER(a_write_replaces_a_file_unless_told_to_keep_it),
        IN_NEW_FOLDER(a_file_is_replaced_only_once_the_new_one_is_on_the_disk),
        IN_NEW_FOLDER(a_write_that_runs_out_of_room_destroys_nothing),
        IN_NEW_FOLDER(a_write_keeps_links_and_permissions),
        IN_NEW_FOLDER(a_write_follows_a_link_to_a_file_that_is_yet_to_be),
        IN_NEW_FOLDER(a_write_keeps_the_owner),
        IN_NEW_FOLDER(a_pipe_is_written_to_and_not_replaced),
        IN_NEW_FOLDER(a_descriptor_is_written_to_where_it_stands),
        IN_NEW_FOLDER(a_set_writes_nothing_until_it_is_committed),
        IN_NEW_FOLDER(a_set_replaces_all_or_none_whichever_file_fails),
        IN_NEW_FOLDER(a_set_keeps_a_file_that_appears_meanwhile),
        IN_NEW_FOLDER(a_read_stops_at_its_limit),
        IN_NEW_FOLDER(a_folder_or_a_missing_file_is_named_in_the_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
