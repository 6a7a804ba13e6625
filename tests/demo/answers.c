/* Breaks, timing and the report's other answers. */
#include "rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "draw/legend.h"

#define GOAL "[goal exit]\nrect = 600, 208, 16, 32\n"
#define PIT_LEFT 400

/* The usual floor, and nothing else but a bottomless pit. */
static void open_with_pit(rig *r, int32_t width, const char *more)
{
    mc_mask *mask = NULL;
    assert_ok(mc_mask_create(MAP_WIDTH, MAP_HEIGHT, NULL, &mask));
    mc_mask_fill_rect(mask, (mc_rect){0, FLOOR, MAP_WIDTH, MAP_HEIGHT}, NULL);
    mc_mask_carve_rect(mask, (mc_rect){PIT_LEFT, 0, width, MAP_HEIGHT}, NULL, NULL);
    assert_ok(mc_mask_save(mask, "map.png", NULL));
    mc_mask_destroy(mask);
    write_level_file(more);
    reopen(r);
}

static void prove(rig *r, SDL_Keycode code)
{
    tap(r, code);
    frames(r, 1);
    draw(r);
}

static const answer *find(const rig *r, const char *label)
{
    for (int i = 0; i < r->app.guide.answers.count; i++)
        if (strcmp(r->app.guide.answers.all[i].label, label) == 0)
            return &r->app.guide.answers.all[i];
    return NULL;
}

static const answer *expect_answer(const rig *r, const char *label, const char *value)
{
    const answer *one = find(r, label);
    assert_non_null(one);
    if (one == NULL)
        abort(); /* The analyser does not know that a failed assertion ends the test. */
    if (value)
        assert_string_equal(one->value, value);
    return one;
}

static const button *find_button(const rig *r, void (*action)(app *, int), int argument)
{
    for (int i = 0; i < r->app.button_count; i++)
        if (r->app.buttons[i].action == action && r->app.buttons[i].argument == argument)
            return &r->app.buttons[i];
    return NULL;
}

/* Clicks so many rows under a button. */
static void click_beside(rig *r, const button *b, float rows)
{
    assert_non_null(b);
    if (b)
        r->app.pointer = (vec){b->rect.x + b->rect.w / 2, b->rect.y + b->rect.h * (rows + 0.5F)};
    mouse(r, SDL_BUTTON_LEFT, true);
    mouse(r, SDL_BUTTON_LEFT, false);
}

/* Clicks the triangle of a row. */
static void click_to_watch(rig *r, void (*action)(app *, int), int index)
{
    click_beside(r, find_button(r, action, index), 0);
    assert_true(r->app.game.now.scripted);
}

static void watch_answer(rig *r, const answer *one)
{
    click_to_watch(r, guide_watch_answer, (int)(one - r->app.guide.answers.all));
}

/* Returns how many frames that took. */
static int play_out(rig *r)
{
    int count = 0;
    for (; r->app.game.now.scripted; count++)
        frames(r, 1);
    return count;
}

static const waypoint *highest(const answer *one)
{
    const waypoint *top = one->path;
    for (int i = 0; i < one->path_count; i++)
        top = one->path[i].at.y < top->at.y ? &one->path[i] : top;
    return top;
}

/* Whether a colour was drawn at the map's pixel nearest to a point, or beside it. */
static bool is_drawn_near(const rig *r, vec at, colour tint)
{
    for (int32_t n = 0; n < 9; n++)
        if (shown_at(r, (int32_t)at.x + n % 3 - 1, (int32_t)at.y + n / 3 - 1) == (tint & 0xffffffU))
            return true;
    return false;
}

static void a_break_is_drawn_as_the_jump_that_misses(void **state)
{
    rig *r = *state;
    open_with_pit(r, 132, GOAL "[item gem]\nrect = 570, 220, 8, 8");
    prove(r, SDLK_v);
    const answer *one = expect_answer(r, "break: exit", NULL);
    assert_null(find(r, "break: gem"));
    assert_in_range(strtol(one->value, NULL, 10), 2, 6);
    assert_in_range((int)one->path[0].at.x, PIT_LEFT - 20, PIT_LEFT + 25);
    assert_in_range((int)one->path[one->path_count - 1].at.x, PIT_LEFT + 115, PIT_LEFT + 132);
    assert_true(highest(one)->at.y < FLOOR - 50);
    assert_true(is_drawn_near(r, highest(one)->at, WHITE));
    prove(r, SDLK_v);
    assert_int_equal(r->app.guide.answers.count, 0);
}

static void a_break_is_watched_from_its_run_up_and_pauses_at_the_miss(void **state)
{
    rig *r = *state;
    open_with_pit(r, 132, GOAL);
    prove(r, SDLK_b);
    const answer *one = expect_answer(r, "break: exit", NULL);
    assert_true(actor_of(r)->x > SPAWN_X + 100);
    assert_true(play_out(r) < one->path_count + 46);
    frames(r, 30);
    assert_true(r->app.paused);
    vec end = one->path[one->path_count - 1].at, soles = actor_soles(actor_of(r));
    assert_memory_equal(&soles, &end, sizeof end);
}

static void a_break_goes_once_it_is_painted_over(void **state)
{
    rig *r = *state;
    open_with_pit(r, 132, GOAL);
    prove(r, SDLK_v);
    game_brush(&r->app.game, (dab){.centre = {460, 260}, .radius = 20, .role = ROLE_SOLID});
    guide_watch_answer(&r->app, 0);
    assert_false(r->app.game.now.scripted);
    settle(r);
    prove(r, SDLK_b);
    assert_null(find(r, "break: exit"));
    assert_non_null(strstr(r->app.notice.text, "no break to show"));
}

static void what_is_walled_in_has_no_break(void **state)
{
    rig *r = *state;
    open_with_pit(r, 0, "[goal deep]\nrect = 500, 320, 8, 8");
    prove(r, SDLK_b);
    assert_string_equal(r->app.notice.text, "No move was found that nearly opens the way to deep");
}

static int32_t window_over_pit(rig *r, int32_t width)
{
    open_with_pit(r, width, GOAL);
    prove(r, SDLK_k);
    const answer *one = expect_answer(r, "timing: exit", NULL);
    assert_non_null(one->tightest);
    assert_int_equal(highest(one)->window, one->tightest->window);
    assert_true(is_drawn_near(r, highest(one)->at, window_colour(one->tightest->window)));
    return one->tightest->window;
}

static void a_timed_route_has_the_colour_of_its_window(void **state)
{
    rig *r = *state;
    int32_t easy = window_over_pit(r, 100), hard = window_over_pit(r, 128);
    assert_true(hard < easy);
    assert_int_not_equal(window_colour(hard), window_colour(easy));
    const answer *one = expect_answer(r, "timing: exit", NULL);
    assert_non_null(strstr(one->message, "means death"));
    tap(r, SDLK_g);
    frames(r, 1);
    assert_int_equal(play_out(r) + 2, one->path_count);
    assert_int_equal(r->app.game.now.play.goal, 0);
    prove(r, SDLK_k);
    assert_null(find(r, "timing: exit"));
}

static void an_item_that_costs_the_level_is_named(void **state)
{
    rig *r = *state;
    open_with_pit(r, 60,
                  GOAL "[item safe]\nrect = 200, 220, 8, 8\n[item lure]\nrect = 426, 350, 8, 8\n"
                       "[verify]\nrequire = all-items");
    prove(r, SDLK_v);
    assert_non_null(strstr(expect_answer(r, "item, then goal", "1 of 2")->message, "after lure"));
    expect_answer(r, "all items", "not in one run");
    assert_int_equal(expect_answer(r, "item-then-stuck", "note")->place.x, 426);
}

static void the_run_with_all_items_can_be_watched(void **state)
{
    rig *r = *state;
    open_with_pit(r, 0,
                  GOAL "[item behind]\nrect = 20, 220, 8, 8\n[item high]\nrect = 300, 160, 8, 8\n"
                       "[verify]\nrequire = all-items");
    prove(r, SDLK_v);
    expect_answer(r, "item, then goal", "2 of 2");
    watch_answer(r, expect_answer(r, "all items", "in one run"));
    play_out(r);
    const mc_play *play = &r->app.game.now.play;
    assert_true(play->goal == 0 && mc_play_has_item(play, 0) && mc_play_has_item(play, 1));
}

#define KEY "needs = key\n[item key]\nrect = 20, 220, 8, 8\n[door gate]\nopens_on = key\n"

static void a_skipped_key_can_be_watched_and_a_needed_one_is_proved(void **state)
{
    rig *r = *state;
    open_with_pit(r, 0, GOAL KEY "rect = 300, 0, 8, 240");
    prove(r, SDLK_v);
    expect_answer(r, "needs: exit", "hold, proved");

    open_with_pit(r, 0, GOAL KEY "rect = 300, 200, 8, 40");
    prove(r, SDLK_v);
    watch_answer(r, expect_answer(r, "needs: exit", "skipped"));
    play_out(r);
    const mc_play *play = &r->app.game.now.play;
    assert_true(play->goal == 0 && !mc_play_has_item(play, 0));
}

static void a_long_list_is_paged(void **state)
{
    rig *r = *state;
    char text[800] = "";
    for (int i = 0; i < 7; i++)
        snprintf(text + strlen(text), sizeof text - strlen(text),
                 "[goal g%d]\nrect = %d, 160, 8, 8\n", i, 200 + 50 * i);
    open_with_pit(r, 0, text);
    prove(r, SDLK_k);
    assert_int_equal(r->app.guide.answers.count, 7);
    const button *fifth = find_button(r, guide_watch_answer, 4);
    assert_null(find_button(r, guide_watch_answer, 5));
    click_beside(r, fifth, 1);
    draw(r);
    watch_answer(r, expect_answer(r, "timing: g6", NULL));
    play_out(r);
    assert_int_equal(r->app.game.now.play.goal, 6);
}

static void the_way_into_a_trap_can_be_watched(void **state)
{
    rig *r = *state;
    open_with_pit(r, 40, GOAL "[level]\nbottom = wall");
    prove(r, SDLK_v);
    assert_string_equal(mc_report_finding(guide_report(&r->app.guide), 0)->code, "softlock");
    click_to_watch(r, guide_watch_finding, 0);
    play_out(r);
    assert_true(actor_of(r)->y > FLOOR + 64);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(a_break_is_drawn_as_the_jump_that_misses),
        rig_test(a_break_is_watched_from_its_run_up_and_pauses_at_the_miss),
        rig_test(a_break_goes_once_it_is_painted_over),
        rig_test(what_is_walled_in_has_no_break),
        rig_test(a_timed_route_has_the_colour_of_its_window),
        rig_test(an_item_that_costs_the_level_is_named),
        rig_test(the_run_with_all_items_can_be_watched),
        rig_test(a_skipped_key_can_be_watched_and_a_needed_one_is_proved),
        rig_test(a_long_list_is_paged),
        rig_test(the_way_into_a_trap_can_be_watched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
