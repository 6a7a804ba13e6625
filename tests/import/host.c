/* What the program around an import may be like: short of memory, or in another locale. */
#include "import/rig.h"

#include <locale.h>
#include <stdlib.h>

#include "support/ledger.h"

static void write_everything(void)
{
    write_picture("sheet.png", "#.##|####");
    write_picture("atlas.png", "#.|##");
    write_text("set.tsx", SHEET("<tile id='0'><objectgroup><object width='1.5' height='2'/>"
                                "</objectgroup></tile>"));
    write_text("key.tx", "<template><object name='key' width='2' height='2'/></template>");
    write_text(
        "a0_0.tmx",
        TMX("<tileset firstgid='1' source='set.tsx'/>" FLOOR LAYER("Steel",
                                                                   "2,0,0,0,0,0,0,0,0,0,0,0")
                OBJECTS("Cast",
                        "<object id='1' template='key.tx'/><object name='player' x='2.75'/>"
                        "<object name='door' x='4' width='1' height='2'>" PROPERTIES(
                            PROPERTY("key", "key")) "</object>"
                                                    "<object type='lava' x='5'><polygon "
                                                    "points='0,0 2.5,0 2.5,2.5'/></object>")));
    write_text("b.tmj",
               TMJ("'layers':[{'objects':[{'name':'player'},{'name':'lift','x':0.75,'width':2,"
                   "'height':1,'properties':[{'name':'speed','value':1.5}]}]}]"));
    write_text("all.world", "{'maps':[{'fileName':'b.tmj','x':8,'y':-2}],"
                            "'patterns':[{'regexp':'a(\\\\d)_(\\\\d)'}]}");
    write_text("all.ldtk",
               LDTK("'levels':[" LEVEL("A", "",
                                       INT_GRID("1,2,3,1") ",{'__identifier':'Walls',"
                                                           "'__gridSize':2,'__cWid':2,'__cHei':2,"
                                                           "'__tilesetDefUid':2,'gridTiles':[{'px':"
                                                           "[0,0],'src':[0,0],'f':1}]}") "]"));
}

static void fail_each_allocation(rig *r, const char *path, const char *keys)
{
    ledger book;
    r->allocator = LEDGER_ALLOCATOR(&book);
    for (int64_t call = 1;; call++) {
        book = (ledger){.failing_call = call};
        mc_status status = try_import(r, path, keys);
        mc_level_destroy(r->level);
        r->level = NULL;
        assert_int_equal(book.blocks, 0);
        assert_int_equal(status, ledger_has_failed(&book) ? MC_ERROR_MEMORY : MC_OK);
        if (status == MC_OK)
            break;
        assert_contains(r->error.message, "memory");
    }
    assert_true(book.calls > 10);
    r->allocator = NULL;
}

static void any_allocation_may_fail_and_nothing_leaks(void **state)
{
    write_everything();
    fail_each_allocation(*state, "all.world", "");
    fail_each_allocation(*state, "all.world", "shapes = alpha");
    fail_each_allocation(*state, "all.ldtk", "shapes = alpha");
}

/* Few machines have one installed, but any with the GNU C library can make one. */
static bool use_decimal_commas(void)
{
    write_text("commas.txt", "LC_NUMERIC\ndecimal_point ','\nthousands_sep ''\ngrouping -1\n"
                             "END LC_NUMERIC\n");
    if (system("localedef -c -i ./commas.txt ./commas >/dev/null 2>&1") == -1)
        return false;
    return setenv("LOCPATH", ".", 1) == 0 && setlocale(LC_NUMERIC, "commas") != NULL;
}

static void decimal_commas_change_nothing_and_are_left_in_force(void **state)
{
    rig *r = *state;
    write_everything();
    import_file(r, "all.world", "");
    uint64_t plain = mc_mask_hash(terrain_of(r));
    if (!use_decimal_commas())
        skip();
    import_file(r, "all.world", "");
    char half[8];
    (void)snprintf(half, sizeof half, "%.1f", 0.5);
    assert_non_null(setlocale(LC_NUMERIC, "C"));
    assert_string_equal(half, "0,5");
    assert_int_equal(mc_mask_hash(terrain_of(r)), plain);
    assert_setting(r, "platform lift", "speed", "1.5");
    assert_setting(r, "platform lift", "rect", "9, 0, 2, 1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(any_allocation_may_fail_and_nothing_leaks),
        rig_test(decimal_commas_change_nothing_and_are_left_in_force),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
