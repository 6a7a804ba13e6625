#!/usr/bin/env bash
# The files of Tiled and LDtk as maps, for each command.
# shellcheck source=tests/command/harness.sh
source "$(dirname "$0")/harness.sh"

# tiled_level PATH [LAYER]: 200x100, with a floor, a key, its door and an exit behind that.
tiled_level() {
    local folder
    folder=$(dirname "$1")
    mkdir -p "$folder"
    paint "$folder/tiles.png" 20x20 000000:0,0,20,20
    cat >"$folder/tiles.tsx" <<'END'
<tileset name="tiles" tilewidth="20" tileheight="20" tilecount="1"><image source="tiles.png"/></tileset>
END
    cat >"$1" <<END
<map orientation="orthogonal" width="10" height="5" tilewidth="20" tileheight="20">
 <tileset firstgid="1" source="tiles.tsx"/>
 <layer name="${2:-Ground}" width="10" height="1" offsety="80">
  <data encoding="csv">1,1,1,1,1,1,1,1,1,1</data>
 </layer>
 <objectgroup name="Cast">
  <object id="1" name="player" x="20" y="80"/>
  <object id="2" name="Brass key" type="key" x="60" y="70" width="8" height="8"/>
  <object id="3" type="door" x="120" width="8" height="80">
   <properties><property name="key" type="object" value="2"/></properties>
  </object>
  <object id="4" name="exit" x="180" y="60" width="8" height="20"/>
  <object id="5" type="platform" x="140" y="20" width="20" height="4"/>
 </objectgroup>
</map>
END
}

# Two levels side by side, whose atlas is not needed.
ldtk_project() {
    local grid='"__identifier":"Walls","__type":"IntGrid","layerDefUid":1,"__gridSize":40'
    local level='"pxWid":80,"pxHei":80,"layerInstances":[{'$grid',"__cWid":2,"__cHei":2,"intGridCsv":[0,0,1,1]}]'
    cat >"$1" <<END
{"defs":{"layers":[{"uid":1,"intGridValues":[{"value":1}]}],"tilesets":[{"uid":2,"relPath":"atlas.png"}]},
 "worldLayout":"LinearHorizontal","levels":[{"identifier":"A",$level},{"identifier":"B",$level}]}
END
}

test_info_says_what_was_taken_as_what() {
    tiled_level a.tmx
    run 0 info a.tmx
    has stdout 'a.tmx: 200x100, 20.0% solid (imported)'
    has stdout '  taken as solid: layer:Ground (10)'
    has stdout '  taken as spawn: name:player (1)'
    ldtk_project b.ldtk
    run 0 info b.ldtk
    has stdout '2 levels are joined'
}

test_json_reports_have_an_import_member_but_not_for_images() {
    tiled_level a.tmx
    ldtk_project b.ldtk
    run 0 verify a.tmx --json
    json '.import.taken[0]' '{"role":"solid","selector":"layer:Ground","count":10}'
    json '.import.files[], (.import.names | index("class:door") != null)' 'tiles.tsx tiles.png true'
    run 0 info b.ldtk --json
    json '.import.levels[1], .solid_rule' '{"name":"B","x":80,"y":0} imported'
    run 0 info tiles.png --json
    json 'has("import")' false
}

test_verify_uses_the_editors_names_and_its_routes_replay() {
    tiled_level a.tmx
    run 0 verify a.tmx --json --out out
    json '(.goals + .items)[] | .name, .verdict' 'exit reachable Brass key reachable'
    local route
    route=$(jq -r '.goals[0].replay' stdout)
    run 0 replay a.tmx "$route" --json
    json .goal exit
    run 1 verify a.tmx --set level.top=wall --set 'item Brass key.rect=160,70,8,8'
    has stdout 'taken as door: class:door (1)'
    has stdout unreachable
}

test_convert_writes_the_terrain() {
    tiled_level a.tmx
    paint drawn.png 200x100 000000:0,80,200,20
    run 0 convert drawn.png wanted.png
    run 0 convert a.tmx a.png
    cmp a.png wanted.png
}

# init_keeps_the_level MAP [OPTION...]
init_keeps_the_level() {
    local filter='del(.level_files, .import.remarks) | .import.taken |= map(select(.count > 0))'
    run 0 info "$@" --json
    jq "$filter" stdout >before
    run 0 init "$@"
    run 0 info "$1" --json
    json '.level_files | length' 1
    diff before <(jq "$filter" stdout)
    rm "${1%.*}.ini"
}

test_init_writes_a_mapping_that_gives_the_same_level() {
    tiled_level a.tmx 'Ground; 1, &amp; 2'
    init_keeps_the_level a.tmx
    init_keeps_the_level a.tmx --set import.steel=class:platform
    run 0 verify a.tmx --json
    jq 'del(.level_files)' stdout >before
    run 0 init a.tmx
    grep -q '^door *= class:door' a.ini
    run 0 verify a.tmx --json
    diff before <(jq 'del(.level_files)' stdout)
}

test_init_lists_the_names_where_nothing_is_solid() {
    tiled_level a.tmx Boden
    sed -i '/"platform"/d' a.tmx
    run 2 info a.tmx
    has stderr 'The file has layer:Boden, layer:Cast, class:key'
    run 0 init a.tmx
    has a.ini 'layer:Boden, layer:Cast'
    sed -i 's/^solid *=/solid = layer:Boden/' a.ini
    run 0 verify a.tmx
}

test_init_writes_nothing_for_a_damaged_map() {
    echo '<map orientation="isometric"/>' >a.tmx
    run 2 init a.tmx
    has stderr 'a.tmx: the map is isometric'
    [[ ! -e a.ini ]]
}

test_folders_are_searched_for_what_include_names() {
    tiled_level maps/a.tmx
    ldtk_project maps/b.ldtk
    cp maps/a.tmx maps/draft.tmx
    run 0 info maps --json
    json .map maps/tiles.png
    run 0 info maps --json --include '*.tmx' --include '*.ldtk' --exclude 'draft*'
    json .map 'maps/a.tmx maps/b.ldtk'
    rm maps/tiles.png
    run 2 verify maps
    has stderr --include
}

test_no_output_replaces_a_file_that_the_map_names() {
    tiled_level maps/a.tmx
    ldtk_project maps/b.ldtk
    cp maps/tiles.png maps/atlas.png
    cp -R maps kept
    run 2 convert maps/a.tmx maps/tiles.png
    has stderr 'tiles.png is an input'
    run 2 convert maps/b.ldtk maps/atlas.png
    run 2 verify maps/a.tmx --junit maps/tiles.tsx
    run 2 verify maps/a.tmx --junit maps/tiles.tsx --set import.solid=nonsense
    echo nonsense >bad.ini
    run 2 verify maps/a.tmx --junit maps/tiles.tsx --config bad.ini
    diff -r maps kept
}

test_every_real_map_loads_and_init_keeps_it_the_same() {
    [[ -d ${MASKCAST_DATA:-}/editors ]] || skip 'MASKCAST_DATA has no editors/'
    cp -R "$MASKCAST_DATA/editors" maps
    chmod -R u+w maps
    local map options count=0
    while read -r map; do
        case $map in
        */multiWorldsTest.ldtk) options=(--set import.solid=value:1) ;;
        */sticker-knight.world) options=(--set 'import.level=sandbox*') ;;
        *) options=() ;;
        esac
        init_keeps_the_level "$map" "${options[@]}"
        count=$((count + 1))
    done < <(find maps -name '*.tmx' -o -name '*.ldtk' -o -name '*.world' -o -name 'map*.json')
    ((count > 0)) || fail 'no maps were found'
}

run_tests "$@"
