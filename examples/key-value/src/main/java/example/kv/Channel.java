package example.kv;

import io.qpsim.codes.WcStatus;
import io.qpsim.codes.WorkQueue;
import io.qpsim.trace.Event;
import io.qpsim.verbs.CmEvent;
import io.qpsim.verbs.CompletionQueue;
import io.qpsim.verbs.ConnectOptions;
import io.qpsim.verbs.Host;
import io.qpsim.verbs.QpOptions;
import io.qpsim.verbs.QueuePair;
import io.qpsim.verbs.VerbsException;
import io.qpsim.verbs.Work;
import io.qpsim.verbs.WorkCompletion;
import io.qpsim.wire.Bytes;
import java.io.IOException;
import java.util.Optional;

/** Text messages over one QP. Whatever goes wrong with the connection is an IOException. */
final class Channel {
    /** How many requests a client may have unanswered. Each end starts with this many receives. */
    static final int CREDITS = 2;

    /** With credits a receive is always there, so neither end retries for the lack of one. iWARP never does. */
    static final ConnectOptions OPTIONS = ConnectOptions.DEFAULTS.withRnrRetry(0);

    private static final int MESSAGE_SIZE = 1024;

    final QueuePair qp;
    private final CompletionQueue cq;

    Channel(Host host) {
        cq = host.createCq(256);
        qp = host.defaultPd().createQp("kv", QpOptions.of(cq, cq));
        for (int i = 0; i < CREDITS; i++) {
            qp.post(Work.recv(MESSAGE_SIZE));
        }
    }

    void postReceive() throws IOException {
        post(Work.recv(MESSAGE_SIZE));
    }

    void send(String message) throws IOException {
        post(Work.send(Bytes.utf8(message)));
    }

    /** The next completion other than that of a Send that went well. */
    Optional<WorkCompletion> poll() {
        Optional<WorkCompletion> next = cq.poll();
        while (next.filter(wc -> wc.queue() == WorkQueue.SEND && wc.status() == WcStatus.SUCCESS)
                .isPresent()) {
            next = cq.poll();
        }
        return next;
    }

    /** Watches the connection too: an accept that times out flushes nothing, so no completion would tell of it. */
    String awaitMessage() throws IOException {
        while (true) {
            Event.Detail next = qp.host().await("a message", this::pollAny);
            if (next instanceof WorkCompletion completion) {
                return messageOf(completion);
            } else if (next instanceof CmEvent event && event.isError()) {
                throw new IOException(event.describe());
            }
        }
    }

    private Optional<Event.Detail> pollAny() {
        return poll().map(Event.Detail.class::cast).or(qp::pollCmEvent);
    }

    static String messageOf(WorkCompletion completion) throws IOException {
        if (completion.status() != WcStatus.SUCCESS) {
            throw new IOException(completion.describe());
        }
        return completion.data().toUtf8();
    }

    void close() {
        qp.host().await(qp.destroy());
        cq.destroy();
    }

    private void post(Work work) throws IOException {
        try {
            qp.post(work);
        } catch (VerbsException refused) {
            throw new IOException(refused);
        }
    }
}
