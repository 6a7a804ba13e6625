/* The names that levels usually give to each role. docs/editors.md lists them too. */
#include "import/roles/roles.h"

#include "import/wording.h"

#define USUAL_COLLISION "collision|collider|collide|collidable"
#define USUAL_PLATFORM "platform"
/* These are solid only as IntGrid values; an object called "rock" is as likely to be picked up. */
#define USUAL_MATERIALS "dirt|stone|rock|brick|block|grass"

const mc__role_row mc__role_rows[MC_ROLES] = {
    [MC_ROLE_IGNORE] = {"ignore", 0, ""},
    /* In the order in which they are preferred. */
    [MC_ROLE_SPAWN] = {"spawn", 0, "playerstart|playerspawn|player|hero|spawnpoint|start|spawn"},
    [MC_ROLE_GOAL] = {"goal", 0, "goal|exit|finish|levelend|levelexit"},
    [MC_ROLE_ITEM] = {"item", 0,
                      "item|coin|gem|key|pickup|collectible|collectable|button|switch|lever"},
    [MC_ROLE_DOOR] = {"door", 0, "door|gate|lockeddoor"},
    [MC_ROLE_PLATFORM] = {"platform", 0, "movingplatform|lift|elevator"},
    [MC_ROLE_LINK] = {"link", 0, "link|teleport|teleporter|portal|warp|doorway"},
    [MC_ROLE_HAZARD] = {"hazard", MC_HAZARD,
                        "hazard|spike|lava|deadly|death|killzone|killingfloor"},
    [MC_ROLE_SPRING] = {"spring", MC_SPRING, "spring|trampoline|jumppad"},
    [MC_ROLE_LADDER] = {"ladder", MC_LADDER, "ladder|climbable|rope|vine", "ladders"},
    [MC_ROLE_WATER] = {"water", MC_WATER, "water|liquid", "swimming"},
    [MC_ROLE_ICE] = {"ice", MC_ICE, "ice|slippery", "ice"},
    [MC_ROLE_BELT_LEFT] = {"belt_left", MC_BELT_LEFT, "beltleft|conveyorleft", "belts"},
    [MC_ROLE_BELT_RIGHT] = {"belt_right", MC_BELT_RIGHT, "beltright|conveyorright", "belts"},
    [MC_ROLE_ONE_WAY] = {"one_way", MC_ONE_WAY,
                         USUAL_PLATFORM "|oneway|onewayplatform|jumpthrough|semisolid"},
    [MC_ROLE_STEEL] = {"steel", MC_STEEL, "steel"},
    [MC_ROLE_SOLID] = {"solid", MC_SOLID, USUAL_COLLISION "|solid|wall|ground|terrain|obstacle"},
};

typedef struct usual_job {
    mc__mapping *mapping;
    const mc__name *names;
    bool from_above;
    bool has_collision_layer;
} usual_job;

static bool usual_is(const mc__label *label, const char *words)
{
    return mc__usual_place(label->text, words) >= 0;
}

/* Not NULL once a label has been dealt with. */
static void **usual_memo(usual_job *job, const mc__label *label)
{
    return mc__memo(job->mapping->job, "guessed %s", mc__spell_label(job->mapping->job, label));
}

static void usual_take(usual_job *job, mc__role role, const mc__label *label)
{
    void **taken = usual_memo(job, label);
    if (*taken || mc__is_claimed(job->mapping, label))
        return;
    mc__selector *selector = *taken =
        mc__add_selector(job->mapping, role, mc__spell_label(job->mapping->job, label));
    selector->guessed = true;
}

/* Beside a layer for collision, the other layers and their tiles' shapes are art. */
static bool usual_is_solid(const usual_job *job, const mc__label *label)
{
    if (label->kind == MC_LABEL_TILE)
        return !job->has_collision_layer;
    if (label->kind == MC_LABEL_LAYER && job->has_collision_layer)
        return usual_is(label, USUAL_COLLISION "|solid");
    if (job->from_above && usual_is(label, "ground|terrain|" USUAL_MATERIALS))
        return false;
    return usual_is(label, mc__role_rows[MC_ROLE_SOLID].usual) ||
           (label->kind == MC_LABEL_VALUE && usual_is(label, USUAL_MATERIALS));
}

/* A property such as "key" on a door, or "exit" on a sign, does not say what its owner is. */
static bool usual_fits(const usual_job *job, mc__role role, const mc__label *label)
{
    bool drawn = mc__role_rows[role].category != 0;
    if (label->kind == MC_LABEL_TILESET || (label->kind == MC_LABEL_PROPERTY && !drawn))
        return false;
    return role == MC_ROLE_SOLID ? usual_is_solid(job, label)
                                 : usual_is(label, mc__role_rows[role].usual);
}

/* There is one spawn, so one name is taken: the likeliest, where a layer's counts for less.
 */
static void usual_guess_spawn(usual_job *job)
{
    const mc__label *best = NULL;
    int32_t best_place = INT32_MAX;
    for (const mc__name *name = job->names; name; name = name->next) {
        const mc__label *label = name->label;
        int32_t place = mc__usual_place(label->text, mc__role_rows[MC_ROLE_SPAWN].usual) +
                        (label->kind == MC_LABEL_LAYER ? 3 : 0);
        if (usual_fits(job, MC_ROLE_SPAWN, label) && place < best_place) {
            best = label;
            best_place = place;
        }
    }
    if (best)
        usual_take(job, MC_ROLE_SPAWN, best);
}

static void usual_guess_solid(usual_job *job)
{
    for (const mc__name *name = job->names; name; name = name->next)
        if (usual_fits(job, MC_ROLE_SOLID, name->label))
            usual_take(job, MC_ROLE_SOLID, name->label);
}

/* A layer of platforms is one-way only beside some other ground. If just the tiles say what is
 * solid, it is left to them; and if nothing does, it is the ground. */
static void usual_settle_platforms(usual_job *job)
{
    bool any = job->mapping->given[MC_ROLE_SOLID];
    for (const mc__selector *one = job->mapping->selectors; one; one = one->next) {
        mc__label_kind kind = one->term->kind;
        if (one->role == MC_ROLE_SOLID && kind != MC_LABEL_TILE && kind != MC_LABEL_TILESET &&
            kind != MC_LABEL_PROPERTY)
            return;
        any |= one->role == MC_ROLE_SOLID;
    }
    for (const mc__name *name = job->names; name; name = name->next) {
        if (name->label->kind != MC_LABEL_LAYER || !usual_is(name->label, USUAL_PLATFORM))
            continue;
        if (any)
            *usual_memo(job, name->label) = job;
        else
            usual_take(job, MC_ROLE_SOLID, name->label);
    }
}

void mc__guess_roles(mc__mapping *mapping, const mc__scene *scene, bool from_above)
{
    usual_job job = {mapping, scene->names, from_above, false};
    for (const mc__name *name = job.names; name; name = name->next)
        job.has_collision_layer |=
            name->label->kind == MC_LABEL_LAYER && usual_is(name->label, USUAL_COLLISION);
    if (!mapping->given[MC_ROLE_SOLID])
        usual_guess_solid(&job);
    usual_settle_platforms(&job);
    if (!mapping->given[MC_ROLE_SPAWN])
        usual_guess_spawn(&job);
    for (mc__role role = MC_ROLE_GOAL; role < MC_ROLE_SOLID; role++) {
        for (const mc__name *name = job.names; name; name = name->next) {
            if (!mapping->given[role] && usual_fits(&job, role, name->label))
                usual_take(&job, role, name->label);
        }
    }
}
