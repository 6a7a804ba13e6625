/* Tiled's JSON: maps, and worlds of them. */
#include "fuzz/editor.h"

size_t fuzz_seed(int32_t index, uint8_t bytes[FUZZ_MAX_SEED])
{
    static const char *const texts[] = {
        "{'orientation':'orthogonal','width':6,'height':4,'tilewidth':8,'tileheight':8,"
        "'tilesets':[{'firstgid':1,'source':'b'}],'layers':[{'type':'group','name':'wall','layers':"
        "["
        "{'type':'tilelayer','width':2,'height':2,'offsetx':3,'data':[1,2,\n3758096387,4]},"
        "{'type':'tilelayer','chunks':[{'x':1,'y':1,'width':2,'height':2,"
        "'data':'AQAAAAIAAIAAAAAAAwAAAA=='}],'encoding':'base64'},"
        "{'type':'tilelayer','width':2,'height':2,'encoding':'base64','compression':'zstd',"
        "'data':'KLUv/QBYgQAAAQAAAAIAAIAAAAAAAwAAAA=='}]},"
        "{'objects':[{'id':1,'gid':2,'x':9,'y':20,'rotation':45},"
        "{'id':2,'name':'rail','polyline':[{'x':0,'y':0},{'x':9,'y':4},{'x':1,'y':9}]},"
        "{'class':'lift','width':9,'height':2,'properties':[{'name':'path','value':'rail'}]}]}]}\f"
        "{'tilewidth':8,'tileheight':9,'image':'a.png','imagewidth':130,'imageheight':70,"
        "'tiles':{'1':{'type':'coin','objectgroup':{'objects':[{'width':4,'height':5,'ellipse':"
        "true}]}}},"
        "'tileproperties':{'2':{'deadly':true}}}",

        "{'maps':[{'fileName':'b','x':-20,'y':9},{'fileName':'m1_0.tmx','x':0,'y':40}],'patterns':["
        "{'regexp':'^[a-z\\\\-]{1,2}0*(\\\\d+)_(-?\\\\d+)\\\\.tmx$','multiplierX':16,'offsetY':2}]}"
        "\f"
        "{'orientation':'orthogonal','infinite':true,'tilewidth':8,'tileheight':8,"
        "'layers':[{'objects':[{'name':'exit','x':1,'y':2,'width':9,'height':9}]}]}",

        ""};
    return fuzz_quoted_seed(texts[index], bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_import(data, size);
    return 0;
}
