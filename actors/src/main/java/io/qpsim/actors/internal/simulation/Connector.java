package io.qpsim.actors.internal.simulation;

import io.qpsim.actors.internal.host.Checks;
import io.qpsim.verbs.CmEvent;
import io.qpsim.verbs.CmEventType;
import io.qpsim.verbs.ConnectOptions;
import io.qpsim.verbs.Connection;
import io.qpsim.verbs.Host;
import io.qpsim.verbs.Listener;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.verbs.QueuePair;
import java.util.List;

/** Joins two QPs on behalf of both their applications. */
final class Connector {
    private static final int PORT = 7470;

    private Connector() {}

    static Connection connect(QueuePair active, QueuePair passive, ConnectOptions options) {
        Host server = passive.host();
        Listener listener = server.listen(PORT, 0);
        server.await(listener.opened());
        active.host().await(active.connect(listener.address(), options));

        server.await(listener.awaitCmEvent().request().orElseThrow().accept(passive, options));
        server.await(listener.close());
        for (QueuePair qp : List.of(active, passive)) {
            CmEvent answer = qp.awaitCmEvent();
            Checks.require(answer.type() == CmEventType.ESTABLISHED, answer.status(), answer.describe());
        }
        return new Connection(active, passive);
    }

    static Connection pair(QueuePair first, QueuePair second, QpAttributes attributes) {
        first.host().await(first.pair(second.address(), attributes));
        second.host().await(second.pair(first.address(), attributes));
        return new Connection(first, second);
    }
}
