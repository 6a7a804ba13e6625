/* Tiled's XML: maps, with a tileset or a template in a second file. */
#include "fuzz/editor.h"

size_t fuzz_seed(int32_t index, uint8_t bytes[FUZZ_MAX_SEED])
{
    static const char *const texts[] = {
        "<map orientation='orthogonal' width='6' height='4' tilewidth='8' tileheight='8'>"
        "<tileset firstgid='1' source='b'/><group name='wall' offsetx='1' offsety='2'>"
        "<layer width='2' height='2'><data encoding='csv'>1,2,3758096387,4</data></layer>"
        "<layer width='2' height='2'><data encoding='base64' compression='zlib'>"
        "eJxjZGBgYGJgaABSDMxADAAExACH</data></layer><objectgroup>"
        "<object gid='2' x='9' y='20' width='12' height='5' rotation='30'/>"
        "<object x='20' y='4' width='9' height='7' rotation='10'><ellipse/></object>"
        "<object x='30' y='4' width='9' height='4'><capsule/></object>"
        "<object x='1' y='1'><polyline points='0,0 9,4 9,9'/></object></objectgroup></group>"
        "<imagelayer name='lava' x='3' y='1'><image source='a.png' "
        "trans='ffffff'/></imagelayer></map>\f"
        "<tileset name='a' tilewidth='10' tileheight='12' margin='1' spacing='2' tilecount='9'"
        " objectalignment='top' tilerendersize='grid' fillmode='preserve-aspect-fit'>"
        "<tileoffset x='1' y='2'/><image source='a.png' width='130' height='70'/>"
        "<tile id='1'><objectgroup><object x='1' y='2'><polygon points='0,0 8,8 0,8'/></object>"
        "</objectgroup><animation><frame tileid='2'/></animation></tile>"
        "<tile id='3' type='goal'/></tileset>",

        "<map orientation='orthogonal' infinite='1' tilewidth='8' tileheight='8'>"
        "<tileset firstgid='1' tilewidth='8' tileheight='8'><tile id='0' x='1' y='2' width='9'>"
        "<image source='a.png' width='130' height='7'/></tile></tileset><layer name='ground' "
        "offsetx='3'>"
        "<data><chunk x='-2' y='4' width='2' height='1'><tile "
        "gid='1'/><tile/></chunk></data></layer>"
        "<objectgroup><object id='1' name='player' x='2' y='30'><point/></object>"
        "<object id='2' type='key' name='red' x='9' y='9' width='4' height='4'/>"
        "<object id='3' template='b' x='20' y='1'/><object id='4' type='lift' x='1' y='2' "
        "width='9'>"
        "<properties><property name='to' type='object' value='2'/><property name='speed' "
        "value='2'/>"
        "</properties></object></objectgroup></map>\f"
        "<template><object type='door' width='2' height='20'><properties>"
        "<property name='opens_on'>red</property></properties></object></template>",

        ""};
    return fuzz_quoted_seed(texts[index], bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_import(data, size);
    return 0;
}
