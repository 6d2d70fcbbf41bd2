package io.qpsim.scenarios.internal.file;

import io.qpsim.codes.TerminateCause;
import io.qpsim.codes.WcStatus;
import io.qpsim.codes.WorkQueue;
import io.qpsim.config.internal.Units;
import io.qpsim.scenarios.internal.run.Activity;
import io.qpsim.scenarios.internal.run.Application;
import io.qpsim.scenarios.internal.run.Contents;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Player;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.run.StepFailure;
import io.qpsim.verbs.AsyncEvent;
import io.qpsim.verbs.MemoryRegion;
import io.qpsim.verbs.QpState;
import io.qpsim.verbs.QueuePair;
import io.qpsim.verbs.WcOpcode;
import io.qpsim.verbs.WorkCompletion;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The steps that wait for completions, async events and QP states, and the one that looks at memory. */
final class ExpectSteps {
    private static final String COMPLETION =
            "qp cq srq status count wr_id opcode byte_len imm data hex pattern value grh invalidated";
    private static final String NONE = "none";

    private ExpectSteps() {}

    /** A completion and the memory that its request named. */
    private record Completed(WorkCompletion wc, Contents.Source memory) {}

    static List<StepKind> kinds() {
        return List.of(
                StepKind.expectation("expect_send_wc", COMPLETION, keys -> completions(keys, WorkQueue.SEND))
                        .withShorthand("status"),
                StepKind.expectation("expect_recv_wc", COMPLETION, keys -> completions(keys, WorkQueue.RECV))
                        .withShorthand("status"),
                StepKind.expectation("expect_async", "event qp count", ExpectSteps::asyncEvent)
                        .withShorthand("event"),
                StepKind.expectation("expect_qp", "qp state terminate_sent terminate_received", ExpectSteps::qpState)
                        .withShorthand("state"),
                StepKind.expectation("expect_memory", "local data hex pattern zeros", ExpectSteps::memory));
    }

    static MemoryRegion regionHolding(Player player, References.Within<MemoryRegion> local, long length) {
        MemoryRegion region = player.board().get(local.ref());
        if (local.offset() < 0 || local.offset() > region.size() - length) {
            throw new StepFailure(length + " bytes at offset " + local.offset() + " do not fit in "
                    + local.ref().name() + ", which has " + region.size());
        }
        return region;
    }

    private static Step completions(Keys keys, WorkQueue queue) {
        Optional<Ref<Application.Qp>> qpRef = keys.optionalRef("qp", Kind.QP);
        Optional<Ref<Application.Cq>> cqRef = keys.optionalRef("cq", Kind.CQ);
        Optional<Ref<Application.Srq>> srqRef = keys.optionalRef("srq", Kind.SRQ);
        long count = keys.optional("count", Words::count).orElse(1L);
        Optional<Template> template = Template.withHoles(keys, "data", "hex", "pattern");
        Expected<Completed> matcher = completionMatcher(
                keys, template.isPresent() ? List.of() : Payloads.anyOf(keys, "data", "hex", "pattern"));
        return player -> {
            Application application = player.application();
            Optional<Application.Qp> qp = qpRef.map(application::qp);
            Optional<Application.Srq> srq = srqRef.map(player.board()::get);
            Application.Cq cq = cqRef.map(application::cq)
                    .or(() -> qp.map(named -> queue == WorkQueue.SEND ? named.sendCq : named.recvCq))
                    .or(() -> srq.map(named -> named.cq))
                    .orElseGet(() -> application.defaultCq(queue));
            Predicate<WorkCompletion> wanted = wc -> wc.queue() == queue
                    && (qp.isEmpty() || wc.qp().equals(qp.get().verbs))
                    && (srq.isEmpty() || wc.srq().equals(Optional.of(srq.get().verbs)));
            return Activity.each(
                    count,
                    () -> "a " + (queue == WorkQueue.SEND ? "send" : "receive") + " completion " + matcher,
                    () -> cq.completions().take(wanted),
                    wc -> {
                        Completed done = new Completed(
                                wc,
                                (offset, length) -> application
                                        .buffers
                                        .reader(wc.request().sges())
                                        .read(grhRoom(wc) + offset, length));
                        matcher.require(done, wc);
                        template.ifPresent(layout -> layout.require(player, done.memory, bytesHeld(done)));
                        application.buffers.release(wc);
                        if (wc.status() != WcStatus.SUCCESS) {
                            wc.qp().connection().ifPresent(player::observedFailureOf);
                        }
                    });
        };
    }

    private static Expected<Completed> completionMatcher(Keys keys, List<Contents> contents) {
        return new Expected<Completed>(keys)
                .anyOf(
                        "status",
                        keys.has("status") ? keys.anyOf("status", Words.STATUSES::parse) : List.of(WcStatus.SUCCESS),
                        done -> done.wc.status())
                .field("wr_id", Units::bits, done -> done.wc.wrId())
                .field("opcode", Words.OPCODES::parse, done -> done.wc.opcode())
                .field("grh", Units::bool, done -> done.wc.hasGrh())
                .field("invalidated", Units::bool, done -> done.wc.invalidated().isPresent())
                .field("byte_len", Words::size, done -> done.wc.byteLen())
                .field(
                        "imm",
                        text -> Words.fold(text).equals(NONE) ? NONE : (Object) Units.bits(text),
                        done -> done.wc.imm().isPresent()
                                ? (Object) done.wc.imm().getAsLong()
                                : NONE)
                .field(
                        "value",
                        Units::bits,
                        done -> bytesHeld(done) == Long.BYTES
                                ? (Object) Long.reverseBytes(
                                        done.memory.read(0, Long.BYTES).i64(0))
                                : NONE)
                .check(
                        keys.oneOf("data", "hex", "pattern").orElse(""),
                        contents,
                        done -> difference(contents, wanted -> differenceOf(done, wanted)));
    }

    private static Optional<String> differenceOf(Completed done, Contents wanted) {
        long held = bytesHeld(done);
        return held == wanted.length()
                ? wanted.differenceFrom(done.memory)
                : Optional.of(held + " bytes, " + done.memory.read(0, (int) Math.min(held, 32)));
    }

    /** A Write with Immediate uses a receive but not its buffer. */
    private static long bytesHeld(Completed done) {
        return done.wc.opcode() == WcOpcode.RECV_RDMA_WITH_IMM ? 0 : done.wc.byteLen() - grhRoom(done.wc);
    }

    private static int grhRoom(WorkCompletion wc) {
        return wc.source().isPresent() ? 40 : 0;
    }

    /** The difference from the first of the contents, unless there is none from some. */
    private static Optional<String> difference(List<Contents> anyOf, Function<Contents, Optional<String>> compare) {
        List<Optional<String>> differences = anyOf.stream().map(compare).toList();
        return differences.stream().anyMatch(Optional::isEmpty) ? Optional.empty() : differences.get(0);
    }

    private static Step asyncEvent(Keys keys) {
        Optional<Ref<Application.Qp>> qpRef = keys.optionalRef("qp", Kind.QP);
        Expected<AsyncEvent> matcher =
                new Expected<AsyncEvent>(keys).field("event", Words.ASYNC_EVENTS::parse, AsyncEvent::type);
        long count = keys.optional("count", Words::count).orElse(1L);
        return player -> {
            Application application = player.application();
            Optional<QueuePair> qp = qpRef.map(ref -> application.qp(ref).verbs);
            return Activity.each(
                    count,
                    () -> "an async event " + matcher,
                    () -> application.asyncEvents.take(event -> qp.isEmpty() || qp.equals(event.qp())),
                    event -> {
                        matcher.require(event, event);
                        Stream.concat(event.qp().stream(), event.cq().stream().flatMap(application::usersOf))
                                .forEach(failed -> failed.connection().ifPresent(player::observedFailureOf));
                    });
        };
    }

    private static Step qpState(Keys keys) {
        Ref<Application.Qp> ref = keys.qp();
        // iWARP has one state for both.
        Expected<QueuePair> matcher = new Expected<QueuePair>(keys)
                .field(
                        "state",
                        word -> (keys.scope.isIwarp() && Words.STATES.parse(word) == QpState.RESET)
                                ? QpState.INIT
                                : Words.STATES.parse(word),
                        QueuePair::state);
        Expected<QueuePair> settled = new Expected<>(keys);
        cause(keys, "terminate_sent", QueuePair::terminateSent, matcher, settled);
        cause(keys, "terminate_received", QueuePair::terminateReceived, matcher, settled);
        return player -> {
            QueuePair qp = player.application().qp(ref).verbs;
            return Activity.until(
                    () -> "its QP to have " + matcher
                            + matcher.difference(qp)
                                    .map(found -> ", but it has " + found)
                                    .orElse(""),
                    () -> {
                        settled.difference(qp).ifPresent(found -> {
                            throw new StepFailure("expected " + matcher + ", but the QP has " + found);
                        });
                        boolean matches = matcher.difference(qp).isEmpty();
                        boolean failed = qp.state() == QpState.ERR
                                || qp.terminateSent().or(qp::terminateReceived).isPresent()
                                || qp.state() == QpState.SQE;
                        if (matches && failed) {
                            qp.connection().ifPresent(player::observedFailureOf);
                        }
                        return matches;
                    });
        };
    }

    /** A stream has one Terminate each way, so a wrong cause is final and need not be waited out. {@code any} waits for one. */
    private static void cause(
            Keys keys,
            String key,
            Function<QueuePair, Optional<TerminateCause>> actual,
            Expected<QueuePair> awaited,
            Expected<QueuePair> settled) {
        if (keys.has(key)) {
            List<String> allowed = keys.anyOf(
                    key,
                    text -> Words.fold(text).equals(NONE)
                            ? NONE
                            : TerminateCause.parse(text).toString());
            Function<QueuePair, String> text =
                    qp -> actual.apply(qp).map(String::valueOf).orElse(NONE);
            awaited.anyOf(key, allowed, text);
            settled.check(
                    key,
                    allowed,
                    qp -> actual.apply(qp).map(String::valueOf).filter(cause -> !allowed.contains(cause)));
        }
    }

    private static Step memory(Keys keys) {
        References.Within<MemoryRegion> local = keys.get("local", text -> References.local(keys, text));
        if (keys.oneOf("data", "hex", "pattern", "zeros").isEmpty()) {
            throw keys.error("", "expect_memory needs one of data, hex, pattern and zeros");
        }
        Optional<Template> template = Template.withHoles(keys, "data", "hex");
        if (template.isPresent()) {
            int length = template.get().length();
            return Step.instant(player -> template.get()
                    .require(player, regionHolding(player, local, length).read(local.offset(), length)));
        }
        List<Contents> contents = Payloads.anyOf(keys, "data", "hex", "pattern", "zeros");
        return Step.instant(player -> {
            Optional<String> found = contents.isEmpty()
                    ? Optional.empty()
                    : difference(contents, wanted -> {
                        MemoryRegion region = regionHolding(player, local, wanted.length());
                        return wanted.differenceFrom((offset, length) -> region.read(local.offset() + offset, length));
                    });
            if (found.isPresent()) {
                throw new StepFailure("expected " + contents.get(0) + " at "
                        + local.ref().name() + "+" + local.offset() + ", but found " + found.get());
            }
        });
    }
}
