/* Reading and writing replay files. */
#include "io/file.h"
#include "io/lines.h"

#include <strings.h>

/* In the order of their bits. Any other button is a plus and the number of its bit. */
static const char replay_buttons[] = "LRUDJX";

typedef struct replay_reader {
    mc__lines lines;
    mc_replay *replay;
    mc_settings *settings; /* what the `set` lines come to, which checks them as they are read */
} replay_reader;

static bool replay_read_integer(const char *text, int32_t *number)
{
    char *end;
    long long read = strtoll(text, &end, 10);
    *number = (int32_t)(read < INT32_MIN ? INT32_MIN : read > INT32_MAX ? INT32_MAX : read);
    return end != text && *end == '\0';
}

/* Reads exactly `count` numbers with commas between them. */
static bool replay_read_numbers(char *text, int32_t count, bool decimal, int32_t *numbers)
{
    for (int32_t i = 0; i < count; i++) {
        char *end = text + strcspn(text, ",");
        if ((*end == '\0') != (i == count - 1))
            return false;
        *end = '\0';
        if (!(decimal ? mc_fixed_from_text : replay_read_integer)(mc__trim(text), &numbers[i]))
            return false;
        text = end + 1;
    }
    return true;
}

/* A line that holds no users' text may end in a comment. */
static char *replay_cut_comment(char *text)
{
    text[strcspn(text, "#;")] = '\0';
    return mc__trim(text);
}

static void replay_refuse(replay_reader *reader, const char *expected)
{
    mc__lines_fail(&reader->lines, MC_ERROR_FORMAT, "expected %s", expected);
}

/* `format` words the limits that the step which gave `status` can run into. */
#define REPLAY_NOTE(reader, call, format, ...)                                                     \
    do {                                                                                           \
        mc_status noted = (call);                                                                  \
        if (noted == MC_ERROR_MEMORY)                                                              \
            mc__lines_fail(&(reader)->lines, noted, "out of memory");                              \
        mc__lines_fail(&(reader)->lines, noted, "past the limit of " format, __VA_ARGS__);         \
    } while (0)

static bool replay_read_buttons(const char *word, uint32_t *buttons)
{
    for (const char *at = strcmp(word, "-") == 0 ? "" : word; *at;) {
        const char *letter = strchr(replay_buttons, *at >= 'a' ? *at - 'a' + 'A' : *at);
        size_t digits = *at == '+' ? strspn(at + 1, "0123456789") : 0;
        int64_t bit = letter ? letter - replay_buttons : digits ? strtoll(at + 1, NULL, 10) : 32;
        if (bit >= 32)
            return false;
        *buttons |= 1U << bit;
        at += 1 + digits;
    }
    return word[0];
}

static void replay_read_input(replay_reader *reader, int32_t ticks, char *rest)
{
    mc_input input = {0};
    int32_t stick[2] = {0};
    rest = replay_cut_comment(rest);
    if (!replay_read_buttons(mc__take_word(&rest), &input.buttons) || ticks < 0) {
        replay_refuse(reader,
                      "a number of ticks, then buttons from L, R, U, D, J, X and +6 to +31 or "
                      "'-' for none, as in '12 RJ'");
    } else if (rest[0] && (!replay_read_numbers(rest, 2, true, stick) || abs(stick[0]) > MC_ONE ||
                           abs(stick[1]) > MC_ONE)) {
        replay_refuse(reader, "the buttons as one word, then at most a stick position X,Y from -1 "
                              "to 1, as in '12 RJ 0.5,0'");
    } else {
        input.stick_x = stick[0];
        input.stick_y = stick[1];
        REPLAY_NOTE(reader, mc_replay_add_input(reader->replay, input, ticks),
                    "%d ticks and %d steps", MC_MAX_REPLAY_TICKS, MC_MAX_REPLAY_STEPS);
    }
}

static void replay_read_expectation(replay_reader *reader, char *rest)
{
    const char *what = mc__take_word(&rest);
    int32_t at[2], kind = strcasecmp(what, "goal") == 0   ? MC_OBJECT_GOAL
                          : strcasecmp(what, "item") == 0 ? MC_OBJECT_ITEM
                                                          : -1;
    mc_status status = MC_ERROR_ARGUMENT;
    if (kind >= 0)
        status = mc_replay_expect_object(reader->replay, kind, rest);
    else if (strcasecmp(what, "at") == 0 &&
             replay_read_numbers(replay_cut_comment(rest), 2, false, at))
        status = mc_replay_expect_at(reader->replay, at[0], at[1]);
    else if (strcasecmp(what, "win") == 0 && !replay_cut_comment(rest)[0])
        status = mc_replay_expect_win(reader->replay);
    if (status == MC_ERROR_ARGUMENT)
        replay_refuse(reader, "'expect goal NAME', 'expect item NAME', 'expect at X,Y' or 'expect "
                              "win', with no comment after a name");
    REPLAY_NOTE(reader, status, "%d expectations and %d bytes in a name",
                MC_MAX_REPLAY_EXPECTATIONS, MC_MAX_NAME);
}

static void replay_read_setting(replay_reader *reader, const char *assignment)
{
    mc_error cause;
    mc_status status = mc_settings_assign(reader->settings, assignment, &cause);
    if (status != MC_OK)
        mc__lines_fail(&reader->lines, status, "%s", cause.message);
    else
        REPLAY_NOTE(reader, mc_replay_add_setting(reader->replay, assignment), "%d set lines",
                    MC_MAX_REPLAY_SETTINGS);
}

static void replay_read_rules(replay_reader *reader, char *rest)
{
    int32_t rules;
    if (!replay_read_integer(replay_cut_comment(rest), &rules) || rules < 1)
        replay_refuse(reader, "a version after 'rules', as in 'rules 1'");
    else
        mc__lines_fail(&reader->lines, mc_replay_set_rules(reader->replay, rules),
                       "made with version %ld of the movement rules, but this release has only %d",
                       (long)rules, MC_RULES);
}

static void replay_read_line(replay_reader *reader, char *rest)
{
    const char *word = mc__take_word(&rest);
    int32_t numbers[3];
    if (replay_read_integer(word, numbers)) {
        replay_read_input(reader, numbers[0], rest);
    } else if (strcasecmp(word, "set") == 0) {
        replay_read_setting(reader, rest);
    } else if (strcasecmp(word, "expect") == 0) {
        replay_read_expectation(reader, rest);
    } else if (strcasecmp(word, "rules") == 0) {
        replay_read_rules(reader, rest);
    } else if (strcasecmp(word, "game") == 0) {
        mc_replay_set_for_game(reader->replay, true);
        if (replay_cut_comment(rest)[0])
            replay_refuse(reader, "nothing after 'game'; only --game can name a plug-in");
    } else if (strcasecmp(word, "carve") == 0) {
        if (!replay_read_numbers(replay_cut_comment(rest), 3, false, numbers) || numbers[2] < 0)
            replay_refuse(reader, "'carve X,Y,R' in whole numbers, with R at least 0");
        else
            REPLAY_NOTE(reader,
                        mc_replay_add_carve(reader->replay, numbers[0], numbers[1], numbers[2]),
                        "%d for a radius, %d carves and %d steps", MC_MAX_CARVE_RADIUS,
                        MC_MAX_REPLAY_CARVES, MC_MAX_REPLAY_STEPS);
    } else if (strcasecmp(word, "impulse") == 0) {
        if (!replay_read_numbers(replay_cut_comment(rest), 2, true, numbers))
            replay_refuse(reader, "'impulse DX,DY', as in 'impulse -2.5,0'");
        else
            REPLAY_NOTE(reader, mc_replay_add_impulse(reader->replay, numbers[0], numbers[1]),
                        "%d steps", MC_MAX_REPLAY_STEPS);
    } else if (strcasecmp(word, "speed") == 0) {
        if (!replay_read_numbers(replay_cut_comment(rest), 2, true, numbers))
            replay_refuse(reader, "'speed X,Y', as in 'speed 6,-4'");
        else
            REPLAY_NOTE(reader, mc_replay_add_speed(reader->replay, numbers[0], numbers[1]),
                        "%d steps", MC_MAX_REPLAY_STEPS);
    } else {
        mc__lines_fail(
            &reader->lines, MC_ERROR_FORMAT,
            "expected a whole number of ticks, rules, game, set, expect, carve, impulse or speed, "
            "not '%.200s'",
            word);
    }
}

static void replay_read_header(replay_reader *reader)
{
    char *rest = mc__lines_next(&reader->lines);
    int32_t version;
    if (!rest || strcasecmp(mc__take_word(&rest), "maskcast-replay") != 0 ||
        !replay_read_integer(replay_cut_comment(rest), &version) || version < 1)
        mc__lines_fail(&reader->lines, MC_ERROR_FORMAT,
                       "not a replay, which starts with the line 'maskcast-replay 1'");
    else if (version > 1)
        mc__lines_fail(&reader->lines, MC_ERROR_VERSION,
                       "a replay of version %ld, but this release reads only 1", (long)version);
}

mc_status mc_replay_parse(const char *text, size_t size, const char *name,
                          const mc_allocator *allocator, mc_replay **out, mc_error *error)
{
    if (!out)
        return MC_FAIL(error, MC_ERROR_ARGUMENT, "there is no place for the replay");
    replay_reader reader = {0};
    mc__lines_open(&reader.lines, text, size, MC_MAX_REPLAY_FILE, name, error);
    replay_read_header(&reader);
    if (mc_replay_create(allocator, &reader.replay) != MC_OK ||
        mc_settings_create(allocator, &reader.settings) != MC_OK)
        mc__lines_fail(&reader.lines, MC_ERROR_MEMORY, "out of memory");
    else
        mc_replay_follow_level(reader.replay);
    for (char *line; (line = mc__lines_next(&reader.lines)) != NULL;)
        replay_read_line(&reader, line);
    mc_settings_destroy(reader.settings);
    *out = reader.lines.status == MC_OK ? reader.replay : NULL;
    if (!*out)
        mc_replay_destroy(reader.replay);
    return reader.lines.status;
}

mc_status mc_replay_load(const char *path, const mc_allocator *allocator, mc_replay **out,
                         mc_error *error)
{
    char *text;
    size_t size;
    if (out)
        *out = NULL;
    mc_status status = mc__file_read(path, MC_MAX_REPLAY_FILE, allocator, &text, &size, error);
    if (status != MC_OK)
        return status;
    status = mc_replay_parse(text, size, path, allocator, out, error);
    mc__release(allocator, text);
    return status;
}

static void replay_write_step(FILE *file, const mc_replay_step *step)
{
    char x[MC_DECIMAL_TEXT], y[MC_DECIMAL_TEXT];
    if (step->kind == MC_STEP_CARVE) {
        (void)fprintf(file, "carve %ld,%ld,%ld\n", (long)step->x, (long)step->y,
                      (long)step->radius);
        return;
    }
    if (step->kind == MC_STEP_IMPULSE || step->kind == MC_STEP_SPEED) {
        (void)fprintf(file, "%s %s,%s\n", step->kind == MC_STEP_SPEED ? "speed" : "impulse",
                      mc_fixed_to_text(step->x, x), mc_fixed_to_text(step->y, y));
        return;
    }
    (void)fprintf(file, "%ld %s", (long)step->ticks, step->input.buttons ? "" : "-");
    for (int32_t bit = 0; bit < 32; bit++) {
        if (!(step->input.buttons >> bit & 1))
            continue;
        if (bit < MC_COUNT(replay_buttons) - 1)
            (void)fputc(replay_buttons[bit], file);
        else
            (void)fprintf(file, "+%d", (int)bit);
    }
    if (step->input.stick_x || step->input.stick_y)
        (void)fprintf(file, " %s,%s", mc_fixed_to_text(step->input.stick_x, x),
                      mc_fixed_to_text(step->input.stick_y, y));
    (void)fputc('\n', file);
}

/* Checks that a reader would take the `set` lines. */
static mc_status replay_check_settings(const mc_replay *replay, const char *const *assignments,
                                       int32_t count, mc_error *error)
{
    mc_settings *settings;
    if (count > 0 && (count > MC_MAX_REPLAY_SETTINGS ||
                      mc_replay_setting_at(replay, MC_MAX_REPLAY_SETTINGS - count)))
        return MC_FAIL(error, MC_ERROR_LIMIT, "past the limit of %d set lines",
                       MC_MAX_REPLAY_SETTINGS);
    if (mc_settings_create(NULL, &settings) != MC_OK)
        return MC_FAIL(error, MC_ERROR_MEMORY, "out of memory");
    mc_status status = MC_OK;
    for (int32_t i = 0; status == MC_OK && i < count; i++)
        status = mc_settings_assign(settings, assignments[i], error);
    if (status == MC_OK)
        status = mc_replay_apply_settings(replay, settings, error);
    mc_settings_destroy(settings);
    return status;
}

mc_status mc_file_set_add_replay(mc_file_set *set, const mc_replay *replay,
                                 const char *const *assignments, int32_t count, const char *path,
                                 mc_error *error)
{
    mc__draft draft;
    mc_status status = replay_check_settings(replay, assignments, count, error);
    if (status == MC_OK)
        status = mc__draft_open(&draft, path, error);
    if (status != MC_OK)
        return status;
    FILE *file = draft.stream;
    (void)fputs("maskcast-replay 1\n", file);
    if (!mc_replay_follows_level(replay))
        (void)fprintf(file, "rules %ld\n", (long)mc_replay_rules(replay));
    (void)fputs(mc_replay_is_for_game(replay) ? "game\n" : "", file);
    for (int32_t i = 0; i < count; i++)
        (void)fprintf(file, "set %s\n", assignments[i]);
    for (int32_t i = 0; mc_replay_setting_at(replay, i); i++)
        (void)fprintf(file, "set %s\n", mc_replay_setting_at(replay, i));
    const mc_expectation *expected;
    for (int32_t i = 0; (expected = mc_replay_expectation_at(replay, i)) != NULL; i++) {
        if (expected->name)
            (void)fprintf(file, "expect %s %s\n",
                          expected->kind == MC_OBJECT_GOAL ? "goal" : "item", expected->name);
        else if (expected->win)
            (void)fputs("expect win\n", file);
        else
            (void)fprintf(file, "expect at %ld,%ld\n", (long)expected->at.x, (long)expected->at.y);
    }
    for (int32_t i = 0; mc_replay_step_at(replay, i); i++)
        replay_write_step(file, mc_replay_step_at(replay, i));
    return mc__draft_save(&draft, set, path, MC_MAX_REPLAY_FILE, 0, error);
}

mc_status mc_replay_save(const mc_replay *replay, const char *const *assignments, int32_t count,
                         const char *path, mc_error *error)
{
    return mc_file_set_add_replay(NULL, replay, assignments, count, path, error);
}
