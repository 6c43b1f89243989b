# Builds game.dll from changed sources. A copy of the tree starts with the objects of the real
# build, so only what an edit reaches is compiled.

# copy_tree NAME: into $WORK/NAME.
copy_tree() {
    mkdir -p "$WORK/$1"
    (cd "$ROOT" && cp -a --parents build.sh src assets build/driver \
        build/{,keys/build/}objects/release/src/{base,api,kit,game} "$WORK/$1")
}

# edit NAME FILE SED_SCRIPT: fails if that changes nothing, as it will once the source has moved on.
edit() {
    local file=$WORK/$1/$2 before
    before=$(cksum <"$file")
    sed -i -E "$3" "$file"
    [[ $(cksum <"$file") != "$before" ]] || fail "\"$3\" changes nothing in $2"
}

# variant NAME [FILE SED_SCRIPT]...: builds $WORK/NAME/build/game.dll. Calls with one name add up.
variant() {
    local name=$1
    [[ -d $WORK/$name ]] || copy_tree "$name"
    shift
    while (($#)); do
        edit "$name" "$1" "$2"
        shift 2
    done
    "$WORK/$name/build.sh" game
}

# put_in_place FILE DESTINATION: in one step, as the build does.
put_in_place() {
    cp "$1" "$2.part"
    mv "$2.part" "$2"
}
