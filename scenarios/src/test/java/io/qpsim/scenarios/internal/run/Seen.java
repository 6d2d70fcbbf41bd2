package io.qpsim.scenarios.internal.run;

import static io.qpsim.scenarios.internal.run.Events.packetOf;

import io.qpsim.codes.AsyncEventType;
import io.qpsim.codes.Rule;
import io.qpsim.codes.TerminateCause;
import io.qpsim.codes.WcStatus;
import io.qpsim.codes.WorkQueue;
import io.qpsim.trace.Event;
import io.qpsim.verbs.AsyncEvent;
import io.qpsim.verbs.CmEvent;
import io.qpsim.verbs.CmEventType;
import io.qpsim.verbs.CplMessage;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.Operation;
import io.qpsim.verbs.QpType;
import io.qpsim.verbs.SendRequest;
import io.qpsim.verbs.WcOpcode;
import io.qpsim.verbs.WorkCompletion;
import io.qpsim.verbs.WorkRequest;
import io.qpsim.wire.Field;
import io.qpsim.wire.Op;
import io.qpsim.wire.WireEvent;
import io.qpsim.wire.WireEvent.Transmission;
import java.util.List;
import java.util.function.Predicate;

/** The kinds of event of which witnesses are made. Where a method takes a list, an empty one means any. */
final class Seen {
    private static final Events ON_ADAPTERS = new Events(run ->
            run.events().stream().filter(event -> run.isAdapter(event.origin().host())));

    private Seen() {}

    // Packets

    /** Sent by anyone, and not the link's own copy or forgery. */
    static Events onWire(Op... ops) {
        return new Events(run -> run.events().stream())
                .where(
                        WireEvent.Sent.class,
                        sent -> among(sent.packet().op(), ops)
                                && among(sent.transmission(), Transmission.FIRST, Transmission.RETRANSMISSION));
    }

    /** Sent by an adapter. */
    static Events sent(Op... ops) {
        return new Events(run -> onWire(ops)
                .in(run)
                .filter(event -> run.isAdapter(packetOf(event).from())));
    }

    static Events resent(Op... ops) {
        return sent(ops).where(WireEvent.Sent.class, sent -> sent.transmission() == Transmission.RETRANSMISSION);
    }

    /** Taken by a {@code drop} fault. */
    static Events lost(Op... ops) {
        return onWire(ops).where(WireEvent.Sent.class, sent -> sent.faults().contains("drop"));
    }

    /** Sent to an adapter, and not lost. Its time is that at which it left. */
    static Events inbound(Op... ops) {
        return new Events(run -> onWire(ops)
                .except(lost(ops))
                .in(run)
                .filter(event -> run.isAdapter(packetOf(event).to())));
    }

    static Events terminated(String cause) {
        return sent(Op.TERMINATE).with(Field.CAUSE, TerminateCause.parse(cause));
    }

    // What adapters and their drivers report

    /** A fault or a drop under this rule. */
    static Events named(String id) {
        Rule rule = new Rule(id);
        return faulted()
                .where(HostEvent.Faulted.class, fault -> fault.rules().contains(rule))
                .or(ON_ADAPTERS.where(
                        WireEvent.Dropped.class, drop -> drop.rules().contains(rule)));
    }

    static Events faulted() {
        return ON_ADAPTERS.where(HostEvent.Faulted.class, fault -> true);
    }

    static Events stalled(String id) {
        return ON_ADAPTERS.where(HostEvent.Stalled.class, stall -> stall.rules().contains(new Rule(id)));
    }

    /** For what has no public type, such as {@code QP RTS -> ERR}. */
    static Events said(String regex) {
        return ON_ADAPTERS.saying(regex);
    }

    static Events cpl(String name) {
        return ON_ADAPTERS.where(CplMessage.class, message -> message.name().equals(name));
    }

    // What applications do and get

    static Events called(String regex) {
        return ON_ADAPTERS.where(HostEvent.Called.class, called -> called.call().matches(regex));
    }

    static Events posted(WcOpcode... opcodes) {
        return ON_ADAPTERS.where(HostEvent.Posted.class, post -> among(opcodeOf(post.request()), opcodes));
    }

    static Events completions() {
        return ON_ADAPTERS.where(WorkCompletion.class, wc -> true);
    }

    static Events completed(WcOpcode... opcodes) {
        return ON_ADAPTERS.where(
                WorkCompletion.class, wc -> wc.status() == WcStatus.SUCCESS && among(wc.opcode(), opcodes));
    }

    static Events received(Predicate<WorkCompletion> test) {
        return completed(WcOpcode.RECV).where(WorkCompletion.class, test);
    }

    /** A flush is no failure. */
    static Events sendFailed(WcStatus... statuses) {
        return failed(WorkQueue.SEND, statuses);
    }

    static Events recvFailed(WcStatus... statuses) {
        return failed(WorkQueue.RECV, statuses);
    }

    static Events flushed() {
        return ON_ADAPTERS.where(WorkCompletion.class, wc -> wc.status() == WcStatus.WR_FLUSH_ERR);
    }

    static Events cm(CmEventType... types) {
        return ON_ADAPTERS.where(CmEvent.class, event -> among(event.type(), types));
    }

    static Events async(AsyncEventType... types) {
        return ON_ADAPTERS.where(AsyncEvent.class, event -> among(event.type(), types));
    }

    // Tests of a post or a completion, for Events.where

    static Predicate<Event> doing(WcOpcode... opcodes) {
        return event -> among(opcodeOf(requestOf(event)), opcodes);
    }

    static Predicate<Event> request(Predicate<WorkRequest> test) {
        return event -> test.test(requestOf(event));
    }

    static Predicate<Event> operation(Predicate<Operation> test) {
        return event -> requestOf(event) instanceof SendRequest send && test.test(send.operation());
    }

    static Predicate<Event> flagged(SendRequest.Flag flag) {
        return event -> requestOf(event) instanceof SendRequest send && send.has(flag);
    }

    static Predicate<Event> on(QpType type) {
        return event -> event.detail() instanceof WorkCompletion wc && wc.qp().type() == type;
    }

    static WorkRequest requestOf(Event event) {
        return event.detail() instanceof HostEvent.Posted post
                ? post.request()
                : ((WorkCompletion) event.detail()).request();
    }

    private static Events failed(WorkQueue queue, WcStatus... statuses) {
        return ON_ADAPTERS.where(
                WorkCompletion.class,
                wc -> wc.queue() == queue
                        && !among(wc.status(), WcStatus.SUCCESS, WcStatus.WR_FLUSH_ERR)
                        && among(wc.status(), statuses));
    }

    private static WcOpcode opcodeOf(WorkRequest request) {
        return request instanceof SendRequest send ? send.operation().opcode() : WcOpcode.RECV;
    }

    private static boolean among(Enum<?> value, Enum<?>... wanted) {
        return wanted.length == 0 || List.of(wanted).contains(value);
    }
}
