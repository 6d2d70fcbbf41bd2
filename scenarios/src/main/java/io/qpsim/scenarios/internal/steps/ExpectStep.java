package io.qpsim.scenarios.internal.steps;

import io.qpsim.codes.AsyncEventType;
import io.qpsim.codes.WcStatus;
import io.qpsim.codes.WorkQueue;
import io.qpsim.scenarios.internal.run.Activity;
import io.qpsim.scenarios.internal.run.Application;
import io.qpsim.scenarios.internal.run.Contents;
import io.qpsim.scenarios.internal.run.Mailbox;
import io.qpsim.scenarios.internal.run.Player;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.run.StepFailure;
import io.qpsim.verbs.AsyncEvent;
import io.qpsim.verbs.QueuePair;
import io.qpsim.verbs.WcOpcode;
import io.qpsim.verbs.WorkCompletion;
import io.qpsim.wire.Bytes;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The steps that wait for completions, async events and QP states, and those that look at memory. */
public sealed interface ExpectStep extends Step {
    /** What a file says for a value that must be absent. */
    String NONE = "none";

    /** If a success is allowed, one that differs has wrong data. */
    record Completions(
            WorkQueue queue,
            Optional<Ref<Application.Qp>> qpRef,
            Optional<Ref<Application.Cq>> cqRef,
            Optional<Ref<Application.Srq>> srqRef,
            long count,
            boolean maySucceed,
            Optional<Template> template,
            Expected<Completed> wanted)
            implements ExpectStep {
        @Override
        public Activity start(Player player) {
            Application host = player.application();
            Application.Qp qp = qpRef.isEmpty() ? null : host.qp(qpRef.get());
            Application.Srq srq = srqRef.isEmpty() ? null : player.get(srqRef.get());
            Mailbox<WorkCompletion> completions = cqOf(host, qp, srq).completions();
            Predicate<WorkCompletion> isOurs = wc -> wc.queue() == queue
                    && (qp == null || wc.qp().equals(qp.verbs))
                    && (srq == null || wc.srq().equals(Optional.of(srq.verbs)));
            return Activity.each(
                    count, () -> awaited(host, qp), () -> completions.take(isOurs), wc -> check(player, wc));
        }

        private Application.Cq cqOf(Application host, Application.@Nullable Qp qp, Application.@Nullable Srq srq) {
            if (cqRef.isPresent()) {
                return host.cq(cqRef.get());
            }
            if (qp != null) {
                return queue == WorkQueue.SEND ? qp.sendCq : qp.recvCq;
            }
            return srq != null && srq.cq != null ? srq.cq : host.defaultCq(queue);
        }

        private String awaited(Application host, Application.@Nullable Qp qp) {
            boolean isSilent = queue == WorkQueue.SEND
                    && host.buffers.endsUnsignaled(Optional.ofNullable(qp).map(named -> named.verbs));
            return (queue == WorkQueue.RECV ? "a receive completion " : "a send completion ")
                    + wanted
                    + (isSilent ? ", but the last request is unsignaled, and gives none if it succeeds" : "");
        }

        private void check(Player player, WorkCompletion wc) {
            Completed done = new Completed(wc, player);
            try {
                wanted.require(done, wc);
            } catch (StepFailure unlike) {
                throw wc.status() == WcStatus.SUCCESS && maySucceed ? unlike.ofWrongData() : unlike;
            }
            template.ifPresent(layout -> layout.require(player, done, done.length()));
            player.application().buffers.release(wc);
            if (wc.status() != WcStatus.SUCCESS) {
                player.observedFailureOf(wc.qp(), wc);
            }
        }
    }

    /** A completion, and the bytes that it has brought. */
    record Completed(WorkCompletion wc, Player player) implements Contents.Source {
        @Override
        public Bytes read(long offset, int length) {
            return player.application().buffers.reader(wc.request().sges()).read(grhRoom() + offset, length);
        }

        public Object imm() {
            return wc.imm().isPresent() ? (Object) wc.imm().getAsLong() : NONE;
        }

        public Object value() {
            return length() == Long.BYTES
                    ? (Object) Long.reverseBytes(read(0, Long.BYTES).i64(0))
                    : NONE;
        }

        public Optional<String> differenceFrom(List<Contents> anyOf) {
            return Expected.differenceFromAll(
                    anyOf,
                    wanted -> length() == wanted.length()
                            ? wanted.differenceFrom(this)
                            : Optional.of(length() + " bytes, " + read(0, (int) Math.min(length(), 32))));
        }

        /** A Write with Immediate uses a receive but not its buffer. */
        private long length() {
            return wc.opcode() == WcOpcode.RECV_RDMA_WITH_IMM ? 0 : wc.byteLen() - grhRoom();
        }

        private int grhRoom() {
            return wc.source().isPresent() ? 40 : 0;
        }
    }

    record AsyncEvents(Optional<Ref<Application.Qp>> qpRef, Expected<AsyncEvent> wanted, boolean ofThePort, long count)
            implements ExpectStep {
        @Override
        public Activity start(Player player) {
            Application host = player.application();
            Optional<QueuePair> qp = qpRef.map(ref -> host.qp(ref).verbs);
            Supplier<Optional<AsyncEvent>> poll = () -> host.asyncEvents.take(
                    event -> (ofThePort || !Application.isOfThePort(event)) && (qp.isEmpty() || qp.equals(event.qp())));
            return Activity.each(count, () -> "an async event " + wanted, poll, event -> {
                wanted.require(event, event);
                Stream.concat(event.qp().stream(), event.cq().stream().flatMap(host::usersOf))
                        .filter(qpOfEvent -> event.type().isError())
                        .forEach(failed -> player.observedFailureOf(failed, event));
                if (event.type() == AsyncEventType.DEVICE_FATAL) {
                    host.allQps().forEach(player::observedFailureOf);
                }
            });
        }
    }

    /** A stream has one Terminate each way, so a cause that {@code settled} refuses need not be waited out. */
    record State(
            Ref<Application.Qp> ref,
            Expected<QueuePair> wanted,
            Expected<QueuePair> settled,
            Predicate<QueuePair> showsError)
            implements ExpectStep {
        @Override
        public Activity start(Player player) {
            QueuePair qp = player.qp(ref).verbs;
            Supplier<String> what = () -> "its QP to have " + wanted
                    + wanted.difference(qp)
                            .map(found -> ", but it has " + found)
                            .orElse("");
            return Activity.until(what, () -> {
                settled.difference(qp).ifPresent(found -> {
                    throw new StepFailure("expected " + wanted + ", but the QP has " + found);
                });
                boolean matches = wanted.difference(qp).isEmpty();
                if (matches && showsError.test(qp)) {
                    player.observedFailureOf(qp);
                }
                return matches;
            });
        }
    }

    record MemoryHolds(Buffer.Range local, List<Contents> anyOf) implements ExpectStep, Instant {
        @Override
        public void run(Player player) {
            Optional<String> found = Expected.differenceFromAll(
                    anyOf,
                    wanted -> wanted.differenceFrom(local.regionHolding(player, wanted.length()), local.offset()));
            if (found.isPresent()) {
                String place = local.ref().name() + "+" + local.offset();
                throw new StepFailure("expected " + anyOf.get(0) + " at " + place + ", but found " + found.get())
                        .ofWrongData();
            }
        }
    }

    record MemoryFits(Buffer.Range local, Template template) implements ExpectStep, Instant {
        @Override
        public void run(Player player) {
            template.require(
                    player, local.regionHolding(player, template.length()).read(local.offset(), template.length()));
        }
    }
}
