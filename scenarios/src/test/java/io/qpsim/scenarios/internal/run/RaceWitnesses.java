package io.qpsim.scenarios.internal.run;

import static io.qpsim.scenarios.internal.run.Events.packetOf;
import static io.qpsim.scenarios.internal.run.Seen.called;
import static io.qpsim.scenarios.internal.run.Seen.cm;
import static io.qpsim.scenarios.internal.run.Seen.cpl;
import static io.qpsim.scenarios.internal.run.Seen.faulted;
import static io.qpsim.scenarios.internal.run.Seen.inbound;
import static io.qpsim.scenarios.internal.run.Seen.said;
import static io.qpsim.scenarios.internal.run.Seen.sent;
import static io.qpsim.scenarios.internal.run.Situations.rule;
import static io.qpsim.scenarios.internal.run.StepsRun.step;
import static io.qpsim.scenarios.internal.run.Witness.no;
import static io.qpsim.verbs.CmEventType.CONNECT_REQUEST;
import static io.qpsim.verbs.CmEventType.ESTABLISHED;
import static io.qpsim.wire.Op.FIN;
import static io.qpsim.wire.Op.RST;
import static io.qpsim.wire.Op.TERMINATE;

import io.qpsim.wire.Op;
import java.util.Map;

/**
 * The witnesses of the races in cxgb3's connection manager. Where the seed decides a race, its witness shows only that
 * both parties came at one instant; the unit test with its tag takes each order in turn.
 */
final class RaceWitnesses {
    private static final Events ANSWER = called("accept|reject");
    private static final Events DISCONNECT = called("disconnect");
    private static final Events PEER_ABORT = cpl("ABORT_REQ_RSS");
    private static final Events REQUEST_WHOLE = said("endpoint MPA_REQ_WAIT -> MPA_REQ_RCVD");
    private static final Events GAVE_UP =
            said("endpoint MPA_REQ_(WAIT|RCVD) -> ABORTING|invariant startup_timer broke");

    static final Map<String, Witness> RACES = Map.ofEntries(
            rule(
                    "F2",
                    step("disconnect")
                            .without("abrupt")
                            .after(step("disconnect").with("abrupt", "true")),
                    DISCONNECT.atOnceWith(said("endpoint \\w+ -> ABORTING"))),
            rule(
                    "F4",
                    sent(TERMINATE),
                    DISCONNECT.since(said("QP RTS -> TERMINATE")).notAfter(cpl("PEER_CLOSE"))),
            rule("F5", asItArrives(FIN, said("timer ran out"))),
            rule("F6", asItArrives(TERMINATE, called("disconnect abruptly"))),
            rule("F7", asItArrives(RST, DISCONNECT)),
            rule("F8", called("accept").after(PEER_ABORT.after(cm(CONNECT_REQUEST))), no(cm(ESTABLISHED))),
            rule(
                    "L1",
                    ANSWER.after(cpl("PEER_CLOSE").after(cm(CONNECT_REQUEST))).notAfter(cpl("CLOSE_CON_RPL"))),
            rule("L2", GAVE_UP.after(cpl("RX_DATA")), no(REQUEST_WHOLE), no(faulted())),
            rule("L3", REQUEST_WHOLE.atOnceWith(said("the backlog is full"))),
            rule("L4", REQUEST_WHOLE.after(cpl("CLOSE_LISTSRV_RPL").after(cpl("PASS_ACCEPT_REQ")))),
            rule(
                    "L5",
                    GAVE_UP.after(cm(CONNECT_REQUEST)).notAfter(ANSWER),
                    no(ANSWER.atOnceWith(GAVE_UP)),
                    no(said("the backlog is full"))),
            rule("L6", said("no host answers ARP").after(cpl("ACT_OPEN_REQ"))),
            rule("L7", PEER_ABORT.after(cpl("PASS_ACCEPT_RPL")).atOnceWith(said("endpoint CONNECTING -> DEAD"))));

    private RaceWitnesses() {}

    /** No event marks an arrival. These scenarios have a link so fast that a frame takes its latency and 1 ns. */
    private static Witness asItArrives(Op op, Events rival) {
        return run -> {
            long tripNanos = run.scenario().link().latency().toNanos() + 1;
            return rival.related(
                            inbound(op),
                            true,
                            (event, packet) -> event.timeNanos() == packet.timeNanos() + tripNanos
                                    && event.origin()
                                            .host()
                                            .equals(packetOf(packet).to()))
                    .holds(run);
        };
    }
}
