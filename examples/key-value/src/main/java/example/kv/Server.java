package example.kv;

import io.qpsim.verbs.ConnectRequest;
import io.qpsim.verbs.Host;
import io.qpsim.verbs.Listener;
import io.qpsim.wire.PortAddress;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** Answers {@code ID get KEY}, {@code ID put KEY VALUE} and {@code ID append KEY VALUE} with the key's value. */
final class Server {
    private final Host host;
    private final Bug bug;
    private final Listener listener;
    private final Map<String, String> values = new HashMap<>();
    /** By request id. A real server would drop those that their clients have seen. */
    private final Map<String, String> replies = new HashMap<>();

    Server(Host host, Bug bug) {
        this.host = host;
        this.bug = bug;
        listener = host.listen(6379, 0);
        host.await(listener.opened());
        host.spawnDaemon("acceptor", this::acceptForEver);
    }

    PortAddress address() {
        return listener.address();
    }

    private void acceptForEver() {
        while (true) {
            ConnectRequest request = listener.awaitCmEvent().request().orElseThrow();
            Channel channel = new Channel(host);
            request.accept(channel.qp, Channel.OPTIONS);
            host.spawnDaemon("session", () -> serve(channel));
        }
    }

    private void serve(Channel channel) {
        Map<String, String> answered = bug == Bug.FORGETS_ON_RECONNECT ? new HashMap<>() : replies;
        try {
            while (true) {
                String[] request = channel.awaitMessage().split(" ", 4);
                String reply = answered.computeIfAbsent(request[0], id -> apply(request));
                if (bug == Bug.EARLY_CREDIT) {
                    channel.send(reply);
                    recycleBuffer(channel);
                } else {
                    recycleBuffer(channel);
                    channel.send(reply);
                }
            }
        } catch (IOException lost) {
            channel.close();
        }
    }

    /** This takes a moment, which is seldom longer than a round trip. */
    private void recycleBuffer(Channel channel) throws IOException {
        host.sleep(Duration.ZERO, Duration.ofNanos(4500));
        channel.postReceive();
    }

    private String apply(String[] request) {
        String key = request[2];
        switch (request[1]) {
            case "put" -> values.put(key, request[3]);
            case "append" -> values.merge(key, request[3], String::concat);
            default -> {}
        }
        return values.getOrDefault(key, "");
    }
}
