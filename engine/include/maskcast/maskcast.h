/* All of libmaskcast. Files are in <maskcast/io.h>, a library of its own. */
#ifndef MASKCAST_H
#define MASKCAST_H

#include <maskcast/actor.h>
#include <maskcast/answers.h>
#include <maskcast/base.h>
#include <maskcast/edit.h>
#include <maskcast/game.h>
#include <maskcast/level.h>
#include <maskcast/mask.h>
#include <maskcast/move.h>
#include <maskcast/outline.h>
#include <maskcast/play.h>
#include <maskcast/pointers.h>
#include <maskcast/query.h>
#include <maskcast/regions.h>
#include <maskcast/replay.h>
#include <maskcast/settings.h>
#include <maskcast/snapshot.h>
#include <maskcast/verify.h>
#include <maskcast/world.h>

#endif
