package io.qpsim.scenarios.internal.run;

import static io.qpsim.codes.AsyncEventType.QP_ACCESS_ERR;
import static io.qpsim.codes.AsyncEventType.QP_FATAL;
import static io.qpsim.scenarios.internal.run.Events.HIGHER;
import static io.qpsim.scenarios.internal.run.Events.fieldOf;
import static io.qpsim.scenarios.internal.run.Events.packetOf;
import static io.qpsim.scenarios.internal.run.Framing.inboundFpdu;
import static io.qpsim.scenarios.internal.run.Framing.inboundStartupFlags;
import static io.qpsim.scenarios.internal.run.Framing.sentFpdu;
import static io.qpsim.scenarios.internal.run.Seen.async;
import static io.qpsim.scenarios.internal.run.Seen.cm;
import static io.qpsim.scenarios.internal.run.Seen.completed;
import static io.qpsim.scenarios.internal.run.Seen.completions;
import static io.qpsim.scenarios.internal.run.Seen.cpl;
import static io.qpsim.scenarios.internal.run.Seen.doing;
import static io.qpsim.scenarios.internal.run.Seen.faulted;
import static io.qpsim.scenarios.internal.run.Seen.flushed;
import static io.qpsim.scenarios.internal.run.Seen.inbound;
import static io.qpsim.scenarios.internal.run.Seen.named;
import static io.qpsim.scenarios.internal.run.Seen.onWire;
import static io.qpsim.scenarios.internal.run.Seen.posted;
import static io.qpsim.scenarios.internal.run.Seen.request;
import static io.qpsim.scenarios.internal.run.Seen.sent;
import static io.qpsim.scenarios.internal.run.Seen.stalled;
import static io.qpsim.scenarios.internal.run.Situations.KEY_INVALIDATED_BY_A_SEND;
import static io.qpsim.scenarios.internal.run.Situations.NO_VALID_KEY;
import static io.qpsim.scenarios.internal.run.Situations.refusal;
import static io.qpsim.scenarios.internal.run.Situations.refusalOr;
import static io.qpsim.scenarios.internal.run.Situations.rule;
import static io.qpsim.scenarios.internal.run.StepsRun.step;
import static io.qpsim.scenarios.internal.run.Witness.all;
import static io.qpsim.scenarios.internal.run.Witness.any;
import static io.qpsim.scenarios.internal.run.Witness.no;
import static io.qpsim.verbs.CmEventType.DISCONNECTED;
import static io.qpsim.verbs.CmEventType.ESTABLISHED;
import static io.qpsim.verbs.WcOpcode.COMP_SWAP;
import static io.qpsim.verbs.WcOpcode.FETCH_ADD;
import static io.qpsim.verbs.WcOpcode.RDMA_READ;
import static io.qpsim.verbs.WcOpcode.RDMA_WRITE;
import static io.qpsim.verbs.WcOpcode.RECV;
import static io.qpsim.wire.Field.ADD_MASK;
import static io.qpsim.wire.Field.CRC;
import static io.qpsim.wire.Field.ENHANCED;
import static io.qpsim.wire.Field.IRD;
import static io.qpsim.wire.Field.LAST;
import static io.qpsim.wire.Field.MARKERS;
import static io.qpsim.wire.Field.MO;
import static io.qpsim.wire.Field.MSN;
import static io.qpsim.wire.Field.OPCODE;
import static io.qpsim.wire.Field.ORD;
import static io.qpsim.wire.Field.PEER_TO_PEER;
import static io.qpsim.wire.Field.QN;
import static io.qpsim.wire.Field.REJECT;
import static io.qpsim.wire.Field.REVISION;
import static io.qpsim.wire.Field.RTR_SEND;
import static io.qpsim.wire.Field.SIZE;
import static io.qpsim.wire.Field.STAG;
import static io.qpsim.wire.Field.SWAP_MASK;
import static io.qpsim.wire.Field.TAGGED;
import static io.qpsim.wire.Field.TAGGED_OFFSET;
import static io.qpsim.wire.Op.ATOMIC_REQUEST;
import static io.qpsim.wire.Op.ATOMIC_RESPONSE;
import static io.qpsim.wire.Op.FIN;
import static io.qpsim.wire.Op.IMMEDIATE;
import static io.qpsim.wire.Op.MPA_REPLY;
import static io.qpsim.wire.Op.MPA_REQUEST;
import static io.qpsim.wire.Op.READ_REQUEST;
import static io.qpsim.wire.Op.READ_RESPONSE;
import static io.qpsim.wire.Op.TCP_DATA;
import static io.qpsim.wire.Op.TERMINATE;
import static io.qpsim.wire.Op.WRITE;

import io.qpsim.scenarios.internal.run.Framing.Fpdu;
import io.qpsim.verbs.CmEvent;
import io.qpsim.verbs.WcOpcode;
import io.qpsim.verbs.WorkCompletion;
import io.qpsim.wire.Op;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The witnesses of MPA, DDP, RDMAP and their extensions. */
final class IwarpWitnesses {
    private static final long UNNEGOTIATED = 0x3FFF;

    private static final Witness DEFAULT_SETTINGS = run ->
            run.keys().keySet().stream().noneMatch(key -> key.matches("config|hosts\\.[^.]+\\.(profile|device\\..*)"));
    private static final Events STARTUP = onWire(MPA_REQUEST, MPA_REPLY);
    private static final Events STARTUP_IN = inbound(MPA_REQUEST, MPA_REPLY);
    private static final Events REPLIED = sent(MPA_REPLY);
    private static final Events DELIVERED = completed(RECV);
    private static final Events SEGMENTED = sent(Op.SEND, WRITE, READ_RESPONSE).with(LAST, false);
    private static final Events LATER_SEGMENT_IN = inbound(Op.SEND).having(MO, offset -> offset > 0);
    private static final Events WHOLE_SEND_IN = inbound(Op.SEND).with(LAST, true);

    private static final Map<String, Witness> MPA = Map.ofEntries(
            refusalOr("MPA-1", any(sent(MPA_REQUEST), REPLIED.after(inbound(MPA_REQUEST, TCP_DATA)))),
            refusal("MPA-2"),
            refusal("MPA-3"),
            refusalOr("MPA-4", STARTUP_IN.with(SIZE, 512L), cm(ESTABLISHED)),
            rule("MPA-5", inboundStartupFlags(flags -> (flags & 0x0F) != 0), cm(ESTABLISHED)),
            rule("MPA-6", STARTUP.with(MARKERS, true), STARTUP.with(MARKERS, false), sentFpdu(fpdu -> true)),
            rule("MPA-7", STARTUP_IN.with(CRC, true), named("MPA-14").onDeviceWith("mpa.crc", "false")),
            rule("MPA-8", no(STARTUP.with(CRC, true)), inboundFpdu(fpdu -> !fpdu.hasRightCrc()), DELIVERED),
            rule("MPA-9", DEFAULT_SETTINGS, sent(MPA_REQUEST, MPA_REPLY).with(CRC, true)),
            rule("MPA-10", REPLIED.or(inbound(MPA_REPLY)).with(REJECT, true)),
            rule(
                    "MPA-11",
                    any(
                            stalled("MPA-11"),
                            all(REPLIED, inboundFpdu(fpdu -> fpdu.isFirst() && !fpdu.hasRightCrc()), named("MPA-14")))),
            refusal("MPA-12"),
            rule("MPA-13", inboundFpdu(Fpdu::hasDirtyPad)),
            refusalOr(
                    "MPA-14", STARTUP.with(CRC, true), inboundFpdu(fpdu -> fpdu.hasMarker(marker -> marker.at() > 0))),
            rule("MPA-15", eitherWay(fpdu -> fpdu.isFirst() && fpdu.hasMarker(marker -> marker.at() == 0))),
            rule("MPA-16", eitherWay(fpdu -> fpdu.hasMarker(marker -> marker.at() > 0))),
            rule("MPA-17", eitherWay(fpdu -> !fpdu.isFirst() && fpdu.hasMarker(marker -> marker.at() == 0))),
            rule("MPA-18", eitherWay(fpdu -> fpdu.hasMarker(marker -> marker.at() == fpdu.crcAt()))),
            rule("MPA-19", inboundFpdu(fpdu -> fpdu.hasMarker(marker -> (marker.value() & 0xFFFF0003L) != 0))),
            rule(
                    "MPA-20",
                    inboundFpdu(fpdu -> fpdu.hasDirtyPad() || !fpdu.markers().isEmpty()),
                    DELIVERED),
            rule("MPA-21", SEGMENTED),
            rule("MPA-22", inboundFpdu(Fpdu::isCut), DELIVERED),
            refusalOr(
                    "MPA-23",
                    cpl("ABORT_REQ_RSS").after(cm(ESTABLISHED)),
                    cm(DISCONNECTED).where(CmEvent.class, CmEvent::isError)),
            refusal("MPA-24"),
            rule("MPA-25", sent(TERMINATE).since(named("MPA-14").or(named("MPA-16")))));

    private static final Map<String, Witness> MPA2 = Map.ofEntries(
            refusalOr("MPA2-1", inbound(MPA_REQUEST).with(ENHANCED, true).having(SIZE, size -> size > 4), REPLIED),
            rule("MPA2-2", inbound(MPA_REQUEST).with(REVISION, 2L), REPLIED),
            refusal("MPA2-3"),
            rule("MPA2-4", sent(MPA_REQUEST).with(ENHANCED, false)),
            rule(
                    "MPA2-5",
                    step("accept").forSome("ord", ord -> inbound(MPA_REQUEST).having(IRD, ird -> ird < ord)),
                    REPLIED),
            rule(
                    "MPA2-6",
                    sent(MPA_REQUEST).forSome(ORD, ord -> inbound(MPA_REPLY).having(IRD, ird -> ird < ord)),
                    cm(ESTABLISHED)),
            refusal("MPA2-7"),
            rule(
                    "MPA2-8",
                    STARTUP_IN.forSome(
                            IRD, ird -> cm().where(CmEvent.class, event -> event.ord() == ird && event.ird() != ird))),
            rule("MPA2-9", STARTUP_IN.with(IRD, UNNEGOTIATED).or(STARTUP_IN.with(ORD, UNNEGOTIATED)), cm(ESTABLISHED)),
            rule(
                    "MPA2-10",
                    inbound(MPA_REQUEST)
                            .with(PEER_TO_PEER, true)
                            .or(inbound(MPA_REQUEST).with(RTR_SEND, true)),
                    REPLIED),
            rule("MPA2-11", sent(MPA_REQUEST, MPA_REPLY).with(PEER_TO_PEER, true)),
            rule(
                    "MPA2-12",
                    sent(Op.SEND, WRITE, READ_REQUEST)
                            .with(SIZE, 0L)
                            .after(inbound(MPA_REPLY).with(PEER_TO_PEER, true))),
            refusal("MPA2-13"));

    private static final Map<String, Witness> DDP = Map.ofEntries(
            refusalOr("DDP-1", inboundFpdu(fpdu -> fpdu.sets(0, 0x3C))),
            refusalOr("DDP-2", SEGMENTED),
            rule("DDP-3", SEGMENTED),
            rule("DDP-4", sent().with(QN, 0L).with(MSN, 2L), sent().with(QN, 1L).with(MSN, 2L)),
            rule("DDP-5", SEGMENTED.or(LATER_SEGMENT_IN)),
            rule("DDP-6", SEGMENTED.or(posted().where(request(work -> work.length() >= 1L << 32)))),
            rule("DDP-7", sent(Op.SEND, WRITE).with(SIZE, 0L)),
            rule("DDP-8", inbound(WRITE).with(SIZE, 0L), NO_VALID_KEY, no(faulted())),
            rule("DDP-9", WHOLE_SEND_IN.after(WHOLE_SEND_IN, MSN, HIGHER.negate()), DELIVERED),
            rule(
                    "DDP-10",
                    DELIVERED
                            .or(flushed().where(doing(RECV)))
                            .after(inbound(Op.SEND).with(LAST, false))),
            rule("DDP-11", DELIVERED.after(LATER_SEGMENT_IN)),
            refusal("DDP-12"),
            refusal("DDP-13"),
            refusal("DDP-14"),
            refusal("DDP-15"),
            refusal("DDP-16"),
            refusal("DDP-17"),
            // TCP delivers nothing after a FIN, so what is left is a FIN that comes before a message's end.
            refusalOr(
                    "DDP-18",
                    sent(TERMINATE).after(inbound(FIN).after(inbound(Op.SEND).with(LAST, false)))),
            rule("DDP-19", async(QP_FATAL, QP_ACCESS_ERR).atOnceWith(faulted()), sent(TERMINATE)));

    private static final Map<String, Witness> RDMAP = Map.ofEntries(
            refusalOr("RDMAP-1", sent().having(OPCODE, opcode -> true).differIn(event -> fieldOf(event, OPCODE), 4)),
            rule(
                    "RDMAP-2",
                    any(
                            inboundFpdu(fpdu -> fpdu.sets(1, 0x30)),
                            inbound(Op.SEND)
                                    .with(OPCODE, 3L)
                                    .with(TAGGED, false)
                                    .having(STAG, stag -> stag != 0))),
            refusal("RDMAP-3"),
            rule("RDMAP-4", inbound(WRITE).after(posted(RECV)), sent(READ_RESPONSE), no(DELIVERED), no(faulted())),
            refusalOr("RDMAP-5", sent(READ_RESPONSE).after(inbound(READ_REQUEST))),
            refusal("RDMAP-6"),
            rule("RDMAP-7", inbound(READ_REQUEST).with(SIZE, 0L), NO_VALID_KEY, sent(READ_RESPONSE)),
            rule(
                    "RDMAP-8",
                    sent(READ_RESPONSE)
                            .after(inbound(READ_REQUEST).after(inbound(WRITE, READ_REQUEST, ATOMIC_REQUEST)))),
            refusalOr("RDMAP-9", step("connect", "accept").forSome("ord", Situations::moreFetchesThan)),
            refusalOr("RDMAP-10", DELIVERED.after(inbound(Op.SEND))),
            refusalOr("RDMAP-11", KEY_INVALIDATED_BY_A_SEND),
            refusal("RDMAP-12"),
            // Every fault of an STag names this rule, even one that was never valid.
            rule("RDMAP-13", named("RDMAP-13").saying("another protection domain|another QP|stale|invalidated")),
            rule(
                    "RDMAP-15",
                    step("send").after(step("read")),
                    posted(WcOpcode.SEND).notAfter(onWire(READ_RESPONSE)),
                    completed(WcOpcode.SEND).since(completed(RDMA_READ))),
            rule(
                    "RDMAP-16",
                    completed(RDMA_READ)
                            .after(inbound(READ_RESPONSE))
                            .or(completed(WcOpcode.SEND, RDMA_WRITE).after(SEGMENTED))),
            rule("RDMAP-17", DELIVERED.after(named("RDMAP-17"))));

    private static final Map<String, Witness> EXTENSIONS = Map.ofEntries(
            rule(
                    "EXT-1",
                    sent(ATOMIC_RESPONSE)
                            .after(inbound(ATOMIC_REQUEST)
                                    .having(ADD_MASK, IwarpWitnesses::isPartial)
                                    .or(inbound(ATOMIC_REQUEST).having(SWAP_MASK, IwarpWitnesses::isPartial)))),
            refusalOr("EXT-2", sent(ATOMIC_REQUEST).after(sent(READ_REQUEST), MSN, HIGHER)),
            refusal("EXT-3"),
            refusal("EXT-4"),
            refusalOr(
                    "EXT-5",
                    any(
                            sent(ATOMIC_RESPONSE).atLeast(2),
                            completions().where(doing(FETCH_ADD, COMP_SWAP)).after(inbound(ATOMIC_RESPONSE)))),
            rule(
                    "EXT-6",
                    inbound(ATOMIC_REQUEST)
                            .forSome(
                                    TAGGED_OFFSET,
                                    word -> inbound(ATOMIC_REQUEST)
                                            .with(TAGGED_OFFSET, word)
                                            .notAfter(sent(ATOMIC_RESPONSE))
                                            .differIn(event -> packetOf(event).connection(), 2))),
            rule(
                    "EXT-7",
                    completed()
                            .where(WorkCompletion.class, wc -> wc.imm().isPresent())
                            .after(inbound(IMMEDIATE))),
            refusal("EXT-8"));

    static final List<Map<String, Witness>> TABLES = List.of(MPA, MPA2, DDP, RDMAP, EXTENSIONS);

    private IwarpWitnesses() {}

    private static boolean isPartial(long mask) {
        return mask != 0 && mask != -1;
    }

    private static Witness eitherWay(Predicate<Fpdu> test) {
        return any(sentFpdu(test), inboundFpdu(test));
    }
}
