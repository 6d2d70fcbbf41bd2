package example.kv;

import io.qpsim.verbs.CmEvent;
import io.qpsim.verbs.CmEventType;
import io.qpsim.verbs.Host;
import io.qpsim.verbs.QueuePair;
import io.qpsim.wire.PortAddress;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Sends commands ahead as far as its credits allow. If a connection fails, it sends the unanswered ones on another. */
final class Client {
    private static final Duration PATIENCE = Duration.ofMillis(10);
    private static final int MOST_ATTEMPTS = 5;

    private final Host host;
    private final PortAddress server;
    private final List<IOException> lostConnections = new ArrayList<>();
    private int batches;

    Client(Host host, PortAddress server) {
        this.host = host;
        this.server = server;
    }

    /** Carries out each command exactly once, and returns the replies. */
    List<String> execute(List<String> commands) throws IOException {
        List<String> replies = new ArrayList<>();
        batches++;
        for (int attempt = 1; ; attempt++) {
            Channel channel = new Channel(host);
            try {
                connect(channel.qp);
                exchange(channel, commands, replies);
                return replies;
            } catch (IOException lost) {
                lostConnections.add(lost);
                if (attempt == MOST_ATTEMPTS) {
                    throw lost;
                }
            } finally {
                channel.close();
            }
        }
    }

    /** Why it had to reconnect, each time that it did. */
    List<IOException> lostConnections() {
        return List.copyOf(lostConnections);
    }

    private void connect(QueuePair qp) throws IOException {
        host.await(qp.connect(server, Channel.OPTIONS));
        CmEvent answer = qp.awaitCmEvent();
        if (answer.type() != CmEventType.ESTABLISHED) {
            throw new IOException(answer.describe());
        }
    }

    /** A request costs a credit, and its reply returns it. */
    private void exchange(Channel channel, List<String> commands, List<String> replies) throws IOException {
        int credits = Channel.CREDITS;
        int next = replies.size();
        while (replies.size() < commands.size()) {
            for (; credits > 0 && next < commands.size(); credits--, next++) {
                channel.send(host.name() + "/" + batches + "/" + next + " " + commands.get(next));
            }
            replies.add(Channel.messageOf(
                    host.within(PATIENCE, channel::poll).orElseThrow(() -> new IOException("no reply"))));
            channel.postReceive();
            credits++;
        }
    }
}
