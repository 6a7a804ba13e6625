/* LDtk projects, with a level in a second file. */
#include "fuzz/editor.h"

size_t fuzz_seed(int32_t index, uint8_t bytes[FUZZ_MAX_SEED])
{
    static const char *const texts[] = {
        "{'defs':{'layers':[{'uid':1,'intGridValuesGroups':[{'uid':1,'identifier':'lava'}],"
        "'intGridValues':[{'value':1,'identifier':'dirt'},{'value':2,'groupUid':1}]}],"
        "'tilesets':[{'uid':2,'identifier':'a','relPath':'a.png','tileGridSize':8,"
        "'enumTags':[{'enumValueId':'steel','tileIds':[1]}]}]},'worldLayout':'Free','levels':["
        "{'identifier':'A','pxWid':30,'pxHei':16,'worldX':-9,'worldY':4,'worldDepth':0,'"
        "layerInstances':["
        "{'__type':'IntGrid','layerDefUid':1,'__gridSize':8,'__cWid':2,'__cHei':2,"
        "'__pxTotalOffsetX':1,'intGridCsv':[0,2,1,1]},{'__tilesetDefUid':2,"
        "'__gridSize':8,'__cWid':4,'__cHei':2,'autoLayerTiles':[{'px':[3,1],'src':[0,8],'d':[1]}],"
        "'gridTiles':[{'px':[16,8],'src':[8,0],'t':1,'f':3}]}]}],'worlds':[{'worldLayout':'"
        "LinearVertical',"
        "'levels':[{'identifier':'B','pxWid':64,'pxHei':32,'externalRelPath':'b'}]}]}\f"
        "{'layerInstances':[{'__gridSize':8,'entityInstances':["
        "{'__identifier':'Player','px':[4,9],'__pivot':[0.5,1],'width':8,'height':9},"
        "{'__identifier':'A','__tags':['key'],'iid':'k','px':[9,9],'__pivot':[0,0],"
        "'fieldInstances':[{'__identifier':'name','__value':'red'}]},"
        "{'__identifier':'Door','px':[30,0],'__pivot':[0,0],"
        "'fieldInstances':[{'__identifier':'a','__value':{'entityIid':'k'}}]},"
        "{'__identifier':'Lift','px':[40,8],'__grid':[5,1],'__pivot':[0,0],"
        "'fieldInstances':[{'__identifier':'a','__value':[{'cx':1,'cy':2},{'cx':3,'cy':0}]}]}]}]}",

        ""};
    return fuzz_quoted_seed(texts[index], bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_import(data, size);
    return 0;
}
