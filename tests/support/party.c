#include "support/party.h"

#include "base/text.h"

#include <string.h>

#define PAST_PREDICTION 25

Machine *party_add(World *world, const char *build) {
    static const char *const names[WORLD_MACHINES] = {"Ann", "Bob", "Cat", "Dan", "Eve", "Fay",
                                                      "Gus", "Hal", "Ivy", "Joe", "Kit", "Lee"};
    char settings[32];
    TEXT_FORMAT(settings, "name = %s", names[world->machine_count]);
    Machine *machine = world_add(world, build);
    machine_put_text(machine, "data/settings.txt", settings);
    return machine;
}

World *party_start(LinkProfile link, u32 machines, const char *host_flags, const char *flags) {
    World *world = world_create(check_arena(), 1);
    world->weather.link = link_shape(link);
    for (u32 i = 0; i < machines; i++) {
        char line[256];
        TEXT_FORMAT(line, "%s %s %s", i ? "--join 10.0.0.1" : "--host", i ? "" : host_flags, flags);
        world_start(party_add(world, "toy"), line);
        world_run(world, i + 1 < machines ? 2 * world->weather.link.round_trip : SECONDS(2));
    }
    return world;
}

const PersonEntry *party_person(const Machine *machine, const char *name) {
    List people = shell_of(machine)->room.people;
    for (u32 i = 0; i < people.count; i++) {
        const PersonEntry *person = list_at(people, i);
        if (strcmp(person->name, name) == 0) {
            return person;
        }
    }
    return NULL;
}

Microseconds party_time_to_play_on(World *world, u32 machines, Microseconds limit) {
    u32 from[WORLD_MACHINES] = {0};
    u32 behind = machines;
    for (u32 i = 0; i < world->machine_count; i++) {
        from[i] = machines >> i & 1 ? timeline_of(world->machines[i])->goal : 0;
    }
    for (Microseconds time = 0; time < limit; time += MILLISECONDS(1)) {
        for (u32 i = 0; i < world->machine_count; i++) {
            const Machine *machine = world->machines[i];
            bool is_past = (behind >> i & 1) && machine->app &&
                           timeline_of(machine)->goal > from[i] + PAST_PREDICTION;
            behind &= ~((u32)is_past << i);
        }
        if (!behind) {
            return time;
        }
        world_run(world, MILLISECONDS(1));
    }
    return -1;
}

void party_cut(World *world, u32 one, u32 other, bool is_cut) {
    u32 *cuts = world->weather.cuts;
    cuts[one] = (cuts[one] & ~(1u << other)) | (u32)is_cut << other;
    cuts[other] = (cuts[other] & ~(1u << one)) | (u32)is_cut << one;
}

void party_check_finish(World *world) {
    u32 alive = 0;
    for (u32 i = 0; i < world->machine_count; i++) {
        alive |= (u32)(world->machines[i]->app != NULL) << i;
    }
    const Report *first = NULL;
    for (u32 i = 0; i < world->machine_count; i++) {
        const Machine *machine = world->machines[i];
        if (alive >> i & 1) {
            REQUIRE(world_finish(world->machines[i], SECONDS(300)));
            first = first ? first : &machine->report;
            CHECK_CONTAINS(machine->report.message, " tick ");
            CHECK_EQUAL(machine->report.outcome, OUTCOME_OK);
            CHECK_EQUAL(machine->report.ticks, machine->options.ticks);
            CHECK_EQUAL(machine->report.hash, first->hash);
        }
    }
    CHECK(first != NULL);
}
