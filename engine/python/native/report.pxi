# Copies the library's report into report.py's plain data.

# By the library's numbers.
cdef tuple OUTCOMES = (Outcome.PASS, Outcome.FAIL, Outcome.UNKNOWN)
cdef tuple SEVERITIES = (Severity.NOTE, Severity.WARNING, Severity.ERROR)


cdef object from_verdict(int32_t verdict):
    return Verdict(to_str(mc_verdict_name(verdict)))


cdef object from_finding(const mc_finding *finding, const mc_replay *replay):
    return reports.Finding(
        code=to_str(finding.code), message=to_str(finding.message),
        severity=SEVERITIES[finding.severity], count=finding.count, rect=from_rect(finding.rect),
        places=tuple([from_rect(finding.places[i]) for i in range(finding.place_count)]),
        replay=from_replay(replay))


cdef dict result_fields(const mc_result *result):
    measured = not result.replay and result.gap >= 0
    return dict(verdict=from_verdict(result.verdict), replay=from_replay(result.replay),
                gap=result.gap if measured else None,
                nearest=from_point(result.nearest) if measured else None)


cdef object from_result(const mc_result *result):
    return reports.Result(**result_fields(result)) if result else None


cdef object from_break(const mc_break *found):
    if not found:
        return None
    return reports.Break(start=from_point(found.start), end=from_point(found.to),
                         shortfall=found.shortfall, further=found.further,
                         first_tick=found.first_tick, replay=from_replay(found.replay))


cdef object from_leg(const mc_leg *leg):
    return reports.Leg(window=leg.window, miss=Miss(to_str(mc_miss_name(leg.miss))),
                       at=from_point(leg.at), first_tick=leg.first_tick, ticks=leg.ticks)


cdef object from_timing(const mc_report *report, int32_t goal):
    cdef const mc_timing *timing = mc_report_timing(report, goal)
    if not timing:
        return None
    legs = [from_leg(mc_report_leg(report, goal, i)) for i in range(timing.leg_count)]
    return reports.Timing(tightest=from_leg(timing.tightest), legs=tuple(legs))


cdef object from_goal(const mc_report *report, int32_t index, str name):
    return reports.Goal(
        name=name, broken_at=from_break(mc_report_break(report, MC_OBJECT_GOAL, index)),
        timing=from_timing(report, index),
        without_needs=from_result(mc_report_without_needs(report, index)),
        **result_fields(mc_report_object(report, MC_OBJECT_GOAL, index)))


cdef object from_item(const mc_report *report, int32_t index, str name):
    return reports.Item(
        name=name, broken_at=from_break(mc_report_break(report, MC_OBJECT_ITEM, index)),
        then_goal=from_verdict(mc_report_then_goal(report, index)),
        **result_fields(mc_report_object(report, MC_OBJECT_ITEM, index)))


cdef object from_floor(const mc_mask *floor):
    if not floor:
        return None
    copy = unmade_mask()
    check(mc_mask_copy(floor, NULL, &copy.own))
    return copy


cdef object from_report(const mc_report *report, int64_t states, tuple goals, tuple items):
    cdef mc_point doubtful
    cdef int32_t place_count, i
    cdef const mc_point *places = mc_report_places(report, &place_count)
    cdef bint is_doubtful = mc_report_doubtful_place(report, &doubtful)
    return reports.Report(
        outcome=OUTCOMES[mc_report_outcome(report, False)],
        strict_outcome=OUTCOMES[mc_report_outcome(report, True)],
        goals=tuple([from_goal(report, goal.number, goal.name) for goal in goals]),
        items=tuple([from_item(report, item.number, item.name) for item in items]),
        route=from_result(mc_report_route(report)),
        all_items=from_result(mc_report_all_items(report)),
        traps=Traps(to_str(mc_traps_name(mc_report_traps(report)))),
        doubtful_place=from_point(doubtful) if is_doubtful else None,
        findings=tuple([from_finding(mc_report_finding(report, i),
                                     mc_report_finding_replay(report, i))
                        for i in range(mc_report_finding_count(report))]),
        notes=tuple([from_finding(mc_report_note(report, i), mc_report_note_replay(report, i))
                     for i in range(mc_report_note_count(report))]),
        floor={from_verdict(i): from_floor(mc_report_floor(report, i))
               for i in range(len(Verdict)) if mc_report_floor(report, i)},
        trapped_floor=from_floor(mc_report_trapped_floor(report)),
        places=tuple([from_point(places[i]) for i in range(place_count)]),
        states=states,
        out_of_budget=mc_report_out_of_budget(report))
