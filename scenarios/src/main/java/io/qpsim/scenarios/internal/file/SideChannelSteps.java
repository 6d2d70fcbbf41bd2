package io.qpsim.scenarios.internal.file;

import static io.qpsim.scenarios.internal.file.CommonKeys.ERRNO;
import static io.qpsim.scenarios.internal.file.CommonKeys.PORT;
import static io.qpsim.scenarios.internal.file.CommonKeys.TO;
import static io.qpsim.scenarios.internal.file.CommonKeys.WITHIN;

import io.qpsim.codes.Errno;
import io.qpsim.scenarios.internal.run.Activity;
import io.qpsim.scenarios.internal.run.Contents;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Player;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.SideChannels;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.run.StepFailure;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.verbs.VerbsException;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PortAddress;
import java.io.IOException;
import java.net.BindException;
import java.net.ConnectException;
import java.nio.ByteBuffer;
import java.nio.channels.ByteChannel;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The steps of the out-of-band exchange. A host has one such connection at a time: its latest. */
final class SideChannelSteps {
    /** That of ibv_rc_pingpong and perftest. */
    private static final int DEFAULT_PORT = 18515;

    private static final Kind<ByteChannel> CHANNEL = new Kind<>("side channel", ByteChannel.class, List.of());

    private static final List<Key<Contents>> MESSAGE = List.of(Payloads.DATA, Payloads.HEX);

    private SideChannelSteps() {}

    static List<StepKind> kinds() {
        Key<String> peer = TO.describedAs("A host, or an IPv4 address.").required();
        return List.of(
                StepKind.common(
                                "oob_listen",
                                "Listen for a plain TCP connection beside the RDMA traffic.",
                                Form.of(PORT, ERRNO),
                                SideChannelSteps::listen)
                        .withShorthand(PORT),
                StepKind.common(
                        "oob_accept", "Wait for an out-of-band connection.", Form.of(WITHIN), SideChannelSteps::accept),
                StepKind.common(
                                "oob_connect",
                                "Open a plain TCP connection beside the RDMA traffic.",
                                Form.of(peer, PORT, ERRNO),
                                SideChannelSteps::connect)
                        .withShorthand(TO),
                StepKind.common(
                                "oob_send",
                                "Send bytes out of band.",
                                Form.of(MESSAGE).and(ERRNO),
                                SideChannelSteps::send)
                        .withShorthand(Payloads.DATA),
                StepKind.common(
                                "expect_oob",
                                "Wait for bytes out of band, and check them.",
                                Form.of(MESSAGE).and(WITHIN),
                                SideChannelSteps::expect)
                        .withShorthand(Payloads.DATA),
                StepKind.common(
                        "oob_close", "Close the out-of-band connection.", Form.of(), keys -> SideChannelSteps::close));
    }

    private static Step listen(Keys keys) {
        PortAddress own = new PortAddress(own(keys), port(keys));
        return Step.instant(player -> listen(player, own));
    }

    private static void listen(Player player, PortAddress own) {
        try {
            channels(player).listen(own);
        } catch (IOException e) {
            throw refusal("cannot listen on " + own, e);
        }
    }

    private static Step accept(Keys keys) {
        Ipv4Address own = own(keys);
        return player -> {
            SideChannels channels = channels(player);
            if (channels.listenersOf(own).isEmpty()) {
                listen(player, new PortAddress(own, DEFAULT_PORT));
            }
            List<PortAddress> listeners = channels.listenersOf(own);
            PortAddress latest = listeners.get(listeners.size() - 1);
            return open(player, "an out-of-band connection to " + latest, () -> channels.accept(latest));
        };
    }

    private static Step connect(Keys keys) {
        Ipv4Address own = own(keys);
        PortAddress peer = new PortAddress(keys.get(TO, text -> References.address(keys, text)), port(keys));
        LiveLimits.checkReachable(keys);
        String what = "an out-of-band connection to " + peer;
        return player -> {
            try {
                return open(player, what, channels(player).connect(own, peer));
            } catch (IOException e) {
                throw refusal(what, e);
            }
        };
    }

    private static Activity open(Player player, String what, SideChannels.Attempt<ByteChannel> attempt) {
        return retry(player, () -> what, attempt, channel -> player.board().put(latest(player), channel));
    }

    private static Step send(Keys keys) {
        Bytes bytes = Payloads.small(keys, MESSAGE).orElseThrow(() -> keys.error("oob_send needs data or hex"));
        return player -> {
            ByteChannel channel = channel(player);
            ByteBuffer rest = ByteBuffer.wrap(bytes.toArray());
            return retry(
                    player,
                    () -> "the peer to take its out-of-band bytes",
                    () -> {
                        channel.write(rest);
                        return Optional.of(rest).filter(left -> !left.hasRemaining());
                    },
                    sent -> {});
        };
    }

    private static Step expect(Keys keys) {
        Template template = Template.read(keys, MESSAGE).orElseThrow(() -> keys.error("expect_oob needs data or hex"));
        return player -> {
            ByteChannel channel = channel(player);
            ByteBuffer message = ByteBuffer.allocate(template.length());
            Supplier<String> what = () -> message.capacity() + " out-of-band bytes (" + message.position() + " came)";
            return retry(
                    player,
                    what,
                    () -> {
                        if (message.hasRemaining() && channel.read(message) < 0) {
                            throw new StepFailure("expected " + what.get() + ", but the peer closed the connection");
                        }
                        return Optional.of(message).filter(read -> !read.hasRemaining());
                    },
                    whole -> template.require(player, Bytes.wrap(message.array())));
        };
    }

    private static Activity close(Player player) {
        try {
            channel(player).close();
        } catch (IOException e) {
            throw refusal("cannot close", e);
        }
        player.board().remove(latest(player));
        return Activity.DONE;
    }

    private static <T> Activity retry(
            Player player, Supplier<String> what, SideChannels.Attempt<T> attempt, Consumer<T> then) {
        Supplier<Optional<T>> poll = () -> {
            try {
                Optional<T> result = attempt.get();
                if (result.isEmpty()) {
                    channels(player).retryLater(player);
                }
                return result;
            } catch (IOException e) {
                throw refusal("waiting for " + what.get(), e);
            }
        };
        return Activity.each(1, what, poll, then);
    }

    private static VerbsException refusal(String what, IOException failure) {
        Errno errno = failure instanceof BindException
                ? Errno.EADDRINUSE
                : failure instanceof ConnectException ? Errno.ECONNREFUSED : Errno.EIO;
        return new VerbsException(errno, what + ": " + failure.getMessage());
    }

    private static SideChannels channels(Player player) {
        return player.board().get(SideChannels.OF_THE_RUN);
    }

    private static ByteChannel channel(Player player) {
        return player.board()
                .find(latest(player))
                .orElseThrow(() ->
                        new StepFailure("the host has no out-of-band connection; put oob_connect or oob_accept first"));
    }

    private static Ref<ByteChannel> latest(Player player) {
        return new Ref<>(CHANNEL, player.name(), "");
    }

    private static Ipv4Address own(Keys keys) {
        return keys.scope.symbols().infoOf(keys.scope.host()).address();
    }

    private static int port(Keys keys) {
        return keys.optional(PORT).orElse(DEFAULT_PORT);
    }
}
