/* The live proof and its routes. */
#include "rig.h"

#include <string.h>

#define GOAL "[goal exit]\nrect = 600, 208, 16, 32\n"

static int32_t goal_verdict(const rig *r)
{
    assert_false(r->app.guide.stale);
    return mc_report_object(proof_report(r->app.guide.shown), MC_OBJECT_GOAL, 0)->verdict;
}

static bool floor_has(const rig *r, int kind, int32_t x, int32_t y)
{
    const floor_runs *floor = proof_floor(r->app.guide.shown, kind);
    for (int i = 0; i < floor->count; i++)
        if (mc_rect_overlaps(floor->runs[i], (mc_rect){x, y - 1, 1, 1}))
            return true;
    return false;
}

static void the_proof_follows_edits_rewinds_and_reloads(void **state)
{
    rig *r = *state;
    write_level_file(GOAL);
    tap(r, SDLK_v);
    frames(r, 40);
    assert_int_equal(goal_verdict(r), MC_VERDICT_REACHABLE);
    assert_true(floor_has(r, MC_VERDICT_REACHABLE, 560, FLOOR));

    for (int32_t y = 0; y <= FLOOR; y += 10)
        game_brush(&r->app.game, (dab){.centre = {500, y}, .radius = 12, .role = ROLE_SOLID});
    frames(r, 1);
    assert_true(r->app.guide.stale);
    settle(r);
    draw(r);
    assert_int_equal(goal_verdict(r), MC_VERDICT_UNREACHABLE);
    assert_true(floor_has(r, MC_VERDICT_UNREACHABLE, 560, FLOOR));
    tap(r, SDLK_g);
    frames(r, 1);
    assert_non_null(strstr(r->app.notice.text, "no way to the goal"));

    hold(r, SDLK_BACKSPACE, 15);
    settle(r);
    assert_int_equal(goal_verdict(r), MC_VERDICT_REACHABLE);
}

static void a_dug_pit_is_marked_as_a_trap(void **state)
{
    rig *r = *state;
    write_level_file(GOAL);
    settle(r);
    for (int32_t y = FLOOR; y <= FLOOR + 90; y += 2)
        game_dig(&r->app.game, (mc_point){200, y}, 16);
    tap(r, SDLK_v);
    frames(r, 1);
    draw(r);
    const floor_runs *trapped = proof_floor(r->app.guide.shown, FLOOR_TRAPPED);
    assert_true(trapped->count > 0);
    assert_true(trapped->runs[0].y > FLOOR + 64);
}

/* Counts the panel's pixels of a colour, in the row where it tells of traps. */
static int in_traps_row(rig *r, colour tint)
{
    draw(r);
    int count = 0;
    for (int y = 204; y < 225; y++)
        for (int x = 200; x < 300; x++)
            count += (((const colour *)r->screen->pixels)[y * r->screen->w + x] ^ tint) << 8 == 0;
    return count;
}

static void the_panel_says_whether_traps_were_found(void **state)
{
    rig *r = *state;
    write_level_file(GOAL);
    settle(r);
    tap(r, SDLK_v);
    settle(r);
    assert_int_equal(goal_verdict(r), MC_VERDICT_REACHABLE);
    assert_true(in_traps_row(r, GREEN) > 0);
    for (int32_t y = FLOOR; y <= FLOOR + 90; y += 2)
        game_dig(&r->app.game, (mc_point){200, y}, 16);
    settle(r);
    assert_int_equal(in_traps_row(r, GREEN), 0);
    assert_true(in_traps_row(r, VIOLET) > 0);
}

/* Runs frames that do not wait, as a window's do, until the quick proof is in. */
static void await_quick_proof(rig *r)
{
    do {
        app_advance(&r->app, 0.1F, false);
        SDL_Delay(1);
    } while (!r->app.guide.early);
}

static int32_t newest_goal_verdict(const rig *r)
{
    return mc_report_object(guide_report(&r->app.guide), MC_OBJECT_GOAL, 0)->verdict;
}

static void quick_verdicts_come_first_and_claim_nothing_of_traps(void **state)
{
    rig *r = *state;
    write_level_file(GOAL);
    settle(r);
    guide_toggle(&r->app);
    await_quick_proof(r);
    assert_int_equal(newest_goal_verdict(r), MC_VERDICT_REACHABLE);
    assert_true(in_traps_row(r, MUTED) > 0);
    assert_int_equal(in_traps_row(r, AMBER) + in_traps_row(r, GREEN), 0);
    frames(r, 1);
    assert_null(r->app.guide.early);
    assert_true(floor_has(r, MC_VERDICT_REACHABLE, 560, FLOOR));
}

static void an_edit_discards_the_quick_verdicts(void **state)
{
    rig *r = *state;
    write_level_file(GOAL);
    settle(r);
    guide_toggle(&r->app);
    await_quick_proof(r);
    for (int32_t y = 0; y <= FLOOR; y += 10)
        game_brush(&r->app.game, (dab){.centre = {500, y}, .radius = 12, .role = ROLE_SOLID});
    await_quick_proof(r);
    assert_int_equal(newest_goal_verdict(r), MC_VERDICT_UNREACHABLE);
}

static void the_route_to_the_goal_does_not_wait_for_the_full_proof(void **state)
{
    rig *r = *state;
    write_level_file(GOAL);
    settle(r);
    guide_to_goal(&r->app);
    await_quick_proof(r);
    assert_true(r->app.game.now.scripted);
}

static void the_route_to_the_goal_passes_patrols_unharmed(void **state)
{
    rig *r = *state;
    write_level_file(GOAL "[patrol wall]\nspawn = 450, 240\nsize = 12, 200\n");
    settle(r);
    tap(r, SDLK_g);
    for (int i = 0; i < 900 && r->app.game.now.play.goal < 0; i++) {
        frames(r, 1);
        assert_false(r->app.game.now.events.flags & MC_EVENT_KNOCKED);
    }
    assert_int_equal(r->app.game.now.play.goal, 0);
}

static void the_route_to_the_pointer_starts_where_the_actor_is(void **state)
{
    rig *r = *state;
    hold(r, SDLK_RIGHT, 30);
    int32_t x = actor_of(r)->x;
    point_at(r, 360, SHELF.y - 40);
    tap(r, SDLK_h);
    frames(r, 1);
    assert_in_range(actor_of(r)->x, x, x + 3);
    assert_true(r->app.game.now.scripted);
    while (r->app.game.now.scripted)
        frames(r, 1);
    assert_true(mc_rect_overlaps(game_actor_box(&r->app.game), (mc_rect){355, SHELF.y - 4, 10, 4}));
}

static void a_key_takes_over_from_a_route(void **state)
{
    rig *r = *state;
    point_at(r, 600, FLOOR - 10);
    tap(r, SDLK_h);
    frames(r, 10);
    assert_true(r->app.game.now.scripted);
    hold(r, SDLK_LEFT, 1);
    assert_false(r->app.game.now.scripted);
}

/* Under ThreadSanitizer, this shows that the worker shares nothing with the game. */
static void play_goes_on_while_proofs_start_and_are_cancelled(void **state)
{
    rig *r = *state;
    tap(r, SDLK_v);
    for (int32_t round = 0; round < 12; round++) {
        game_dig(&r->app.game, (mc_point){200 + 20 * round, FLOOR}, 8);
        for (int i = 0; i < 3; i++)
            app_advance(&r->app, 0.1F, false);
        SDL_Delay((Uint32)round);
    }
    while (r->app.guide.stale) {
        app_advance(&r->app, 0.1F, false);
        SDL_Delay(1);
    }
    assert_true(floor_has(r, MC_VERDICT_REACHABLE, 600, FLOOR));
    assert_true(r->app.game.now.play.tick >= 12 * 3 * 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(the_proof_follows_edits_rewinds_and_reloads),
        rig_test(a_dug_pit_is_marked_as_a_trap),
        rig_test(the_panel_says_whether_traps_were_found),
        rig_test(quick_verdicts_come_first_and_claim_nothing_of_traps),
        rig_test(an_edit_discards_the_quick_verdicts),
        rig_test(the_route_to_the_goal_does_not_wait_for_the_full_proof),
        rig_test(the_route_to_the_goal_passes_patrols_unharmed),
        rig_test(the_route_to_the_pointer_starts_where_the_actor_is),
        rig_test(a_key_takes_over_from_a_route),
        rig_test(play_goes_on_while_proofs_start_and_are_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
