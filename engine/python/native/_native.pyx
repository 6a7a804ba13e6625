# cython: language_level=3, nonecheck=True, auto_pickle=False, autotestdict=False, cdivision=True
"""The compiled half of maskcast. Import its classes from `maskcast`."""

# Python code can run, and so other threads too, wherever an argument is converted or an object is
# made. Three rules keep that from crashing the interpreter:
#
# 1. A method converts all its arguments to C locals first. Only then does it ask for pointers, by
#    `read()` or `edit()`, and it has finished with all that can change before it makes an object.
# 2. Each C object has one Python owner, which never swaps it for another. Whatever looks into it
#    keeps the owner alive. Only a world's layers can go earlier, so a view finds its layer anew.
# 3. The interpreter's lock is released only around work on copies that no other thread can reach.

cimport cython
from cpython.buffer cimport PyBUF_RECORDS, PyBUF_RECORDS_RO, PyBuffer_Release, PyObject_GetBuffer
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.exc cimport PyErr_CheckSignals
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from cpython.sequence cimport PySequence_Check
from libc.math cimport floor, round
from libc.stdint cimport (INT32_MAX, INT32_MIN, int8_t, int16_t, int32_t, int64_t, uint8_t,
                          uint16_t, uint32_t, uint64_t)
from libc.string cimport memcpy, memset

from library cimport *

import os
import pickle
import sys
from array import array

from maskcast import replay as replays, report as reports
from maskcast._settings import assignments
from maskcast.constants import (Button, Category, Edge, Event, Miss, Mode, Outcome, Response,
                                Severity, Side, Traps, Verdict)
from maskcast.errors import ArgumentError, LimitError, ReplayError, error_for_status
from maskcast.values import (Capsule, Change, Circle, Hit, Hits, LevelObject, Move, Outline, Point,
                             Polygon, Rect, Region, Slope, Stamp, WorldHit)

VERSION = to_str(mc_version())

include "convert.pxi"
include "buffers.pxi"
include "shapes.pxi"
include "mask.pxi"
include "mask_work.pxi"
include "pixels.pxi"
include "pygame_mask.pxi"
include "world.pxi"
include "settings.pxi"
include "actor.pxi"
include "body.pxi"
include "level.pxi"
include "play.pxi"
include "replay.pxi"
include "game.pxi"
include "report.pxi"
include "verifier.pxi"
