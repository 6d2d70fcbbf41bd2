package io.qpsim.scenarios.internal.steps;

import io.qpsim.scenarios.internal.run.Application;
import io.qpsim.scenarios.internal.run.Heap;
import io.qpsim.scenarios.internal.run.Player;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.run.StepFailure;
import io.qpsim.verbs.Destination;
import io.qpsim.verbs.Host;
import io.qpsim.verbs.Operation;
import io.qpsim.verbs.QpType;
import io.qpsim.verbs.RecvRequest;
import io.qpsim.verbs.SendRequest;
import io.qpsim.wire.Ipv4Address;
import java.util.Optional;
import java.util.Set;

/** The steps that post work. Without a first id, each queue counts its requests from 1. */
public sealed interface WorkStep extends Step.Instant {
    record Receive(
            Optional<Ref<Application.Srq>> srq,
            Ref<Application.Qp> qp,
            Buffer buffer,
            Optional<Long> firstId,
            long count)
            implements WorkStep {
        @Override
        public void run(Player player) {
            for (long nth = 0; nth < count; nth++) {
                Heap.check(nth);
                Application.Poster queue = srq.isPresent() ? player.get(srq.get()) : player.qp(qp);
                long id = firstId.isPresent() ? firstId.get() + nth : queue.receivesPosted + 1;
                RecvRequest request = new RecvRequest(id, buffer.of(player, queue.pd));
                if (queue instanceof Application.Srq shared) {
                    shared.verbs.post(request);
                } else {
                    ((Application.Qp) queue).verbs.post(request);
                }
                queue.receivesPosted++;
            }
        }
    }

    /** With no destination, a UD QP sends to the QP that it has paired with. */
    record Post(
            Operand<Operation> operation,
            Buffer buffer,
            Ref<Application.Qp> ref,
            Optional<Long> firstId,
            Set<SendRequest.Flag> flags,
            Optional<Operand<Destination>> destination,
            int qkey,
            Optional<Integer> gidIndex,
            long count)
            implements WorkStep {
        @Override
        public void run(Player player) {
            for (long nth = 0; nth < count; nth++) {
                Heap.check(nth);
                Application.Qp qp = player.qp(ref);
                if (gidIndex.isPresent() && qp.verbs.type() != QpType.UD) {
                    throw new StepFailure("only a datagram has a path of its own; give gid_index to pair");
                }
                long id = firstId.isPresent() ? firstId.get() + nth : qp.sendsPosted + 1;
                SendRequest request = new SendRequest(
                        id,
                        operation.in(player),
                        buffer.of(player, qp.pd),
                        flags,
                        destinationOf(player, qp).map(to -> onPath(qp.verbs.host(), to)));
                qp.verbs.post(request);
                player.application().buffers.posted(qp.verbs, request);
                qp.sendsPosted++;
            }
        }

        private Destination onPath(Host host, Destination to) {
            if (to instanceof Destination.Datagram datagram
                    && (gidIndex.isPresent() || datagram.qp().host().isMulticast())) {
                Ipv4Address peer = datagram.qp().host();
                return new Destination.OnPath(
                        gidIndex.map(index -> host.pathTo(peer, index)).orElseGet(() -> host.pathTo(peer)),
                        datagram.qp().qpn(),
                        datagram.qkey());
            }
            return to;
        }

        private Optional<Destination> destinationOf(Player player, Application.Qp qp) {
            return destination.isEmpty() && qp.verbs.type() == QpType.UD
                    ? qp.peer.map(peer -> new Destination.Datagram(peer, qkey))
                    : destination.map(given -> given.in(player));
        }
    }
}
