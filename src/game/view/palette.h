// The game's 35 colours, in ramps from dark to light. Every sprite keeps to them, and
// assets/sprites/palette.png holds the same ramps for a paint program.
#ifndef GAME_VIEW_PALETTE_H
#define GAME_VIEW_PALETTE_H

#include "api/draw.h"

// Night, from the outlines to the moon.
#define PALETTE_INK COLOUR(0x0b0a1a)
#define PALETTE_NIGHT COLOUR(0x16152e)
#define PALETTE_DUSK COLOUR(0x222448)
#define PALETTE_INDIGO COLOUR(0x323a68)
#define PALETTE_SLATE COLOUR(0x4a5a8a)
#define PALETTE_STEEL COLOUR(0x7488b0)
#define PALETTE_MIST COLOUR(0xaebfd8)
#define PALETTE_MOON COLOUR(0xf6f6ee)

// Fire: lanterns, sparks and the first player.
#define PALETTE_WINE COLOUR(0x661a38)
#define PALETTE_CRIMSON COLOUR(0xb82e3c)
#define PALETTE_EMBER COLOUR(0xf4623a)
#define PALETTE_AMBER COLOUR(0xffa440)
#define PALETTE_GOLD COLOUR(0xffde7a)

// Water: the second player.
#define PALETTE_DEEP COLOUR(0x19408e)
#define PALETTE_AZURE COLOUR(0x2484d8)
#define PALETTE_SKY COLOUR(0x4ccaf4)
#define PALETTE_ICE COLOUR(0xb4f4f4)

// Wood, paper and skin.
#define PALETTE_BARK COLOUR(0x2c1a2c)
#define PALETTE_UMBER COLOUR(0x52303a)
#define PALETTE_WOOD COLOUR(0x8a5240)
#define PALETTE_TAN COLOUR(0xc48a58)
#define PALETTE_SKIN COLOUR(0xf4b48c)
#define PALETTE_PAPER COLOUR(0xf4dcb0)

// Leaves, and the third player.
#define PALETTE_PINE COLOUR(0x10263a)
#define PALETTE_FERN COLOUR(0x173f48)
#define PALETTE_TEAL COLOUR(0x164e5c)
#define PALETTE_MOSS COLOUR(0x21605a)
#define PALETTE_LEAF COLOUR(0x3f9460)
#define PALETTE_LIME COLOUR(0x9cd068)
#define PALETTE_SPROUT COLOUR(0xd8f49c)

// Twilight, blossom and the fourth player.
#define PALETTE_PLUM COLOUR(0x3a2456)
#define PALETTE_VIOLET COLOUR(0x66387e)
#define PALETTE_ORCHID COLOUR(0xb0549c)
#define PALETTE_BLOSSOM COLOUR(0xf8a0c0)
#define PALETTE_PETAL COLOUR(0xffdce8)

// The colours of the fox, the heron, the frog and the hare. Colour blindness brings any four hues
// closer, so the ninjas also differ in shape and lightness. Past the last seat, they start again.
static inline Colour palette_seat(u32 seat) {
    const Colour colours[] = {PALETTE_EMBER, PALETTE_SKY, PALETTE_LIME, PALETTE_BLOSSOM};
    return colours[seat % COUNT_OF(colours)];
}

static inline Colour palette_seat_light(u32 seat) {
    const Colour colours[] = {PALETTE_AMBER, PALETTE_ICE, PALETTE_SPROUT, PALETTE_PETAL};
    return colours[seat % COUNT_OF(colours)];
}

static inline Colour palette_seat_dark(u32 seat) {
    const Colour colours[] = {PALETTE_WINE, PALETTE_DEEP, PALETTE_MOSS, PALETTE_VIOLET};
    return colours[seat % COUNT_OF(colours)];
}

#endif
