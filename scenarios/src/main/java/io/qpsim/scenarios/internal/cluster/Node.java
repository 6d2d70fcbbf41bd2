package io.qpsim.scenarios.internal.cluster;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.qpsim.config.SettingException;
import io.qpsim.config.internal.Vocabulary;
import io.qpsim.scenarios.internal.yaml.InputError;
import java.net.*;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.*;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.pekko.Done;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.remote.RemoteTransportException;

/**
 * One process of a cluster: where it listens, how it proves who it is, and which qpsim it runs.
 *
 * @param tls a folder of PEM files; empty for the user's own, which serve on loopback
 */
public record Node(InetSocketAddress address, Optional<Path> tls, String version) {
    private static final String SYSTEM = "qpsim";
    private static final long STOP_SECONDS = 10;

    public Node {
        checkMayUse(address, tls);
    }

    /** Parses HOST or HOST:PORT. Names are resolved, because Artery drops what is not sent to its very own spelling. */
    public static InetSocketAddress parse(String text, int defaultPort) {
        try {
            URI uri = new URI("//" + text.strip()).parseServerAuthority();
            if (uri.getHost() == null
                    || uri.getUserInfo() != null
                    || !text.strip().equals(uri.getRawAuthority())) {
                throw new URISyntaxException(text, "more than a host and a port");
            }
            return new InetSocketAddress(
                    InetAddress.getByName(uri.getHost()), uri.getPort() < 0 ? defaultPort : uri.getPort());
        } catch (URISyntaxException | IllegalArgumentException e) {
            throw new SettingException(
                    Vocabulary.quote(text) + " is not HOST or HOST:PORT, with a port of up to 65535");
        } catch (UnknownHostException e) {
            throw new SettingException("no host is named " + Vocabulary.quote(text));
        }
    }

    static void checkMayUse(InetSocketAddress address, Optional<Path> tls) {
        if (address.getAddress().isAnyLocalAddress()) {
            throw new InputError("qpsim: " + hostOf(address)
                    + " stands for every address; give the one that the other nodes can reach");
        }
        if (!address.getAddress().isLoopbackAddress() && tls.isEmpty()) {
            throw new InputError(
                    "qpsim: " + hostOf(address)
                            + " is not a loopback address, so it needs mutual TLS with certificates that every machine has; add --tls DIR");
        }
    }

    static Address pekkoAddress(InetSocketAddress address) {
        return new Address("pekko", SYSTEM, hostOf(address), address.getPort());
    }

    static String describe(Address address) {
        return address.getHost().orElse("") + ":" + address.getPort().orElse(0);
    }

    <T> ActorSystem<T> start(Behavior<T> guardian) {
        Map<String, Object> own = new HashMap<>();
        own.put("pekko.remote.artery.canonical.hostname", hostOf(address));
        own.put("pekko.remote.artery.canonical.port", address.getPort());
        own.putAll(tls.map(Certificates::settings).orElseGet(OwnCredentials::settings));
        Config config = ConfigFactory.parseMap(own)
                .withFallback(ConfigFactory.parseResources(Node.class, "cluster.conf"))
                .withFallback(ConfigFactory.defaultReference(Node.class.getClassLoader()));
        try {
            return ActorSystem.create(guardian, SYSTEM, config);
        } catch (RemoteTransportException e) {
            throw new InputError("qpsim: cannot listen at " + describe(pekkoAddress(address))
                    + ": the port is in use, or the address is not of this machine; choose another with --listen");
        }
    }

    /** A system that has only just met a peer now and then never finishes stopping, and must not hold up the exit. */
    static void stop(ActorSystem<?> system) {
        system.terminate();
        system.getWhenTerminated()
                .toCompletableFuture()
                .copy()
                .completeOnTimeout(Done.done(), STOP_SECONDS, TimeUnit.SECONDS)
                .join();
    }

    private static String hostOf(InetSocketAddress address) {
        String host = address.getAddress().getHostAddress();
        return address.getAddress() instanceof Inet6Address ? "[" + host + "]" : host;
    }
}
