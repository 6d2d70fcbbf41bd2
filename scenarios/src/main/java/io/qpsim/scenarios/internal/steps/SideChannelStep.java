package io.qpsim.scenarios.internal.steps;

import io.qpsim.codes.Errno;
import io.qpsim.scenarios.internal.run.Activity;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Player;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.SideChannels;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.run.StepFailure;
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
public sealed interface SideChannelStep extends Step {
    /** That of ibv_rc_pingpong and perftest. */
    int DEFAULT_PORT = 18515;

    Kind<ByteChannel> CHANNEL = new Kind<>("side channel", ByteChannel.class, List.of());

    record Listen(PortAddress own) implements SideChannelStep, Instant {
        @Override
        public void run(Player player) {
            try {
                channels(player).listen(own);
            } catch (IOException e) {
                throw refusal("cannot listen on " + own, e);
            }
        }
    }

    record Accept(Ipv4Address own) implements SideChannelStep {
        @Override
        public Activity start(Player player) {
            SideChannels channels = channels(player);
            if (channels.listenersOf(own).isEmpty()) {
                new Listen(new PortAddress(own, DEFAULT_PORT)).run(player);
            }
            List<PortAddress> listeners = channels.listenersOf(own);
            PortAddress latest = listeners.get(listeners.size() - 1);
            return open(player, "an out-of-band connection to " + latest, () -> channels.accept(latest));
        }
    }

    record Connect(Ipv4Address own, PortAddress peer) implements SideChannelStep {
        @Override
        public Activity start(Player player) {
            String what = "an out-of-band connection to " + peer;
            try {
                return open(player, what, channels(player).connect(own, peer));
            } catch (IOException e) {
                throw refusal(what, e);
            }
        }
    }

    record Send(Bytes bytes) implements SideChannelStep {
        @Override
        public Activity start(Player player) {
            ByteChannel channel = channel(player);
            ByteBuffer rest = ByteBuffer.wrap(bytes.toArray());
            SideChannels.Attempt<ByteBuffer> write = () -> {
                channel.write(rest);
                return Optional.of(rest).filter(left -> !left.hasRemaining());
            };
            return retry(player, () -> "the peer to take its out-of-band bytes", write, sent -> {});
        }
    }

    record Expect(Template template) implements SideChannelStep {
        @Override
        public Activity start(Player player) {
            ByteChannel channel = channel(player);
            ByteBuffer message = ByteBuffer.allocate(template.length());
            Supplier<String> what = () -> message.capacity() + " out-of-band bytes (" + message.position() + " came)";
            SideChannels.Attempt<ByteBuffer> fill = () -> {
                if (message.hasRemaining() && channel.read(message) < 0) {
                    throw new StepFailure("expected " + what.get() + ", but the peer closed the connection");
                }
                return Optional.of(message).filter(read -> !read.hasRemaining());
            };
            return retry(player, what, fill, whole -> template.require(player, Bytes.wrap(message.array())));
        }
    }

    record Close() implements SideChannelStep, Instant {
        @Override
        public void run(Player player) {
            try {
                channel(player).close();
            } catch (IOException e) {
                throw refusal("cannot close", e);
            }
            player.board().remove(latest(player));
        }
    }

    private static Activity open(Player player, String what, SideChannels.Attempt<ByteChannel> attempt) {
        return retry(player, () -> what, attempt, channel -> player.board().put(latest(player), channel));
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
        return player.get(SideChannels.OF_THE_RUN);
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
}
