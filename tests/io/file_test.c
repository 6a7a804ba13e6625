#include "support/check.h"

#include "io/file.h"

#include <maskcast/io.h>

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static char folder[32];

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

static void a_pipe_is_written_to_and_not_replaced(void **state)
{
    assert_int_equal(mkfifo("a", 0600), 0);
    int reader = open("a", O_RDONLY | O_NONBLOCK);
    assert_ok(mc_file_write("a", "text", 4, 0, NULL));
    char got[8];
    assert_int_equal(read(reader, got, sizeof got), 4);
    assert_int_equal(close(reader), 0);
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_write_replaces_a_file_unless_told_to_keep_it,
                                        enter_new_folder, remove_folder),
        cmocka_unit_test_setup_teardown(a_write_that_runs_out_of_room_destroys_nothing,
                                        enter_new_folder, remove_folder),
        cmocka_unit_test_setup_teardown(a_write_keeps_links_and_permissions, enter_new_folder,
                                        remove_folder),
        cmocka_unit_test_setup_teardown(a_pipe_is_written_to_and_not_replaced, enter_new_folder,
                                        remove_folder),
        cmocka_unit_test_setup_teardown(a_read_stops_at_its_limit, enter_new_folder, remove_folder),
        cmocka_unit_test_setup_teardown(a_folder_or_a_missing_file_is_named_in_the_message,
                                        enter_new_folder, remove_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
