package io.qpsim.scenarios.internal.format;

import static io.qpsim.scenarios.internal.format.CommonKeys.PORT;
import static io.qpsim.scenarios.internal.format.CommonKeys.TO;

import io.qpsim.config.SettingException;
import io.qpsim.config.internal.Units;
import io.qpsim.config.internal.Vocabulary;
import io.qpsim.scenarios.internal.run.Application;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.steps.Buffer;
import io.qpsim.scenarios.internal.steps.Operand;
import io.qpsim.verbs.MemoryKey;
import io.qpsim.verbs.MemoryRegion;
import io.qpsim.verbs.QpAddress;
import io.qpsim.verbs.RawQp;
import io.qpsim.verbs.RemoteAddress;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.PortAddress;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the ways in which a step names memory and peers. */
final class References {
    private static final Pattern PLUS = Pattern.compile("(.+?)\\s*\\+\\s*(-?)(.+)");
    private static final Pattern MINUS = Pattern.compile("(.+?)\\s*(-)\\s*(\\d[^-]*)");

    private References() {}

    /** An object and an offset into it. */
    private record Within<T>(Ref<T> ref, long offset) {}

    /** The key {@code local}. */
    static Buffer.Range local(Keys keys, Optional<Long> size) {
        String host = keys.scope.host();
        Within<MemoryRegion> local = keys.get(
                CommonKeys.LOCAL,
                text -> within(
                        keys, text.substring(text.startsWith(host + ".") ? host.length() + 1 : 0), Kind.REGION, host));
        return new Buffer.Range(local.ref, local.offset, size);
    }

    /** {@code server.buf+16}, or a bare address, which may have an offset too. */
    static Operand<RemoteAddress> remote(Keys keys, String text) {
        Matcher parts = (text.contains("+") ? PLUS : MINUS).matcher(text.strip());
        boolean hasOffset = parts.matches() && Words.isNumber(parts.group(1)) && !text.contains(".");
        if (hasOffset || Words.isNumber(text)) {
            long address = hasOffset ? Units.bits(parts.group(1)) + offset(parts) : Units.bits(text);
            return new Operand.Fixed<>(new RemoteAddress(address, new MemoryKey(0)));
        }
        if (!text.contains(".")) {
            throw new SettingException(Vocabulary.quote(text)
                    + " does not say whose memory it is; write it like server.buf or server.buf+16");
        }
        String host = hostOf(keys, text);
        Within<RemoteAddress> memory = within(keys, text.substring(host.length() + 1), Kind.MEMORY, host);
        return new Operand.Named<>(memory.ref).map(start -> start.at(memory.offset));
    }

    /** A number, or the memory whose key is meant. */
    static Operand<MemoryKey> key(Keys keys, String text) {
        if (Words.isNumber(text)) {
            return new Operand.Fixed<>(new MemoryKey((int) Units.number(text, 0, 0xFFFF_FFFFL)));
        }
        return remote(keys, text.contains(".") ? text : keys.scope.host() + "." + text)
                .map(RemoteAddress::rkey);
    }

    /**
     * The keys {@code to} and {@code port}. A host or a listener is waited for; an address, or a host with a port, is
     * not.
     */
    static Operand<PortAddress> peer(Keys keys) {
        Optional<Integer> port = keys.optional(PORT);
        Symbols symbols = keys.symbols;
        Operand<PortAddress> peer = keys.get(TO, to -> {
            Optional<Ipv4Address> address = Ipv4Address.parse(to);
            String host = address.isPresent() ? to : hostOrOwnerOf(keys, to);
            if (address.isPresent() || port.isPresent()) {
                return new Operand.Fixed<>(new PortAddress(
                        address.orElseGet(() -> symbols.infoOf(host).address()),
                        port.orElse(Application.DEFAULT_PORT)));
            }
            Ref<PortAddress> listener =
                    new Ref<>(Kind.PORT, host, to.substring(Math.min(to.length(), host.length() + 1)));
            if (!listener.name().isEmpty()) {
                symbols.check(new Ref<>(Kind.LISTENER, host, listener.name()));
            }
            keys.needs.add(listener);
            return new Operand.Named<>(listener);
        });
        LiveLimits.checkReachable(keys);
        return peer;
    }

    /** {@code server.qp}, or a host for its default QP. */
    static Ref<Application.Qp> peerQp(Keys keys, String text) {
        String host = hostOrOwnerOf(keys, text);
        Ref<Application.Qp> qp = new Ref<>(Kind.QP, host, text.equals(host) ? "qp" : text.substring(host.length() + 1));
        keys.symbols.check(qp);
        return qp;
    }

    /** {@code server.qp}, which may be a raw host's stand-in; or a host and a number, as in {@code server.0x99}. */
    static Operand<QpAddress> qpAddress(Keys keys, String text) {
        String last = text.substring(text.lastIndexOf('.') + 1);
        if (Words.isNumber(last) && text.contains(".")) {
            return new Operand.Fixed<>(new QpAddress(
                    address(keys, text.substring(0, text.lastIndexOf('.'))), (int) Units.number(last, 0, 0xFF_FFFF)));
        }
        Ref<Application.Qp> qp = peerQp(keys, text);
        if (keys.symbols.infoOf(qp.host()).profile().isEmpty()) {
            Ref<RawQp.Peer> standIn = new Ref<>(Kind.OFFER, qp.host(), qp.name());
            keys.needs.add(standIn);
            return new Operand.Named<>(standIn).map(RawQp.Peer::address);
        }
        keys.needs.add(qp);
        return new Operand.Named<>(qp).map(made -> made.verbs.address());
    }

    /** {@code server.srq}, or a number. */
    static Operand<Integer> srqNumber(Keys keys, String text) {
        if (Words.isNumber(text)) {
            return new Operand.Fixed<>((int) Units.number(text, 0, 0xFF_FFFF));
        }
        if (!text.contains(".")) {
            throw new SettingException(
                    Vocabulary.quote(text) + " does not say whose SRQ it is; write it like server.srq");
        }
        String host = hostOf(keys, text);
        Ref<Application.Srq> srq = keys.need(new Ref<>(Kind.SRQ, host, text.substring(host.length() + 1)));
        return new Operand.Named<>(srq).map(made -> made.verbs.number());
    }

    /** A host, one of its objects, or an address: dotted, or as a number, which may be an IPv4-mapped GID. */
    static Ipv4Address address(Keys keys, String text) {
        if (Words.isNumber(text) && !keys.symbols.hosts.containsKey(text)) {
            String digits = text.strip();
            long bits = digits.length() > 20 ? -1 : Units.bits(digits);
            if (bits >>> 32 != 0 && bits >>> 32 != 0xFFFF) {
                throw new SettingException(Vocabulary.quote(text)
                        + " is neither an IPv4 address nor the GID of one; have the peer use its RoCEv2 GID for IPv4");
            }
            return new Ipv4Address((int) bits);
        }
        Symbols symbols = keys.symbols;
        return Ipv4Address.parse(text)
                .orElseGet(() -> symbols.infoOf(hostOrOwnerOf(keys, text)).address());
    }

    /** The host that a name such as {@code server.buf} starts with. A host's own name may have dots. */
    private static String hostOf(Keys keys, String text) {
        Symbols symbols = keys.symbols;
        for (int dot = text.lastIndexOf('.'); dot > 0; dot = text.lastIndexOf('.', dot - 1)) {
            if (symbols.hosts.containsKey(text.substring(0, dot))) {
                return text.substring(0, dot);
            }
        }
        return symbols.host(text.contains(".") ? text.substring(0, text.indexOf('.')) : text);
    }

    /** A host's own name comes first, since it may contain a dot. */
    private static String hostOrOwnerOf(Keys keys, String text) {
        return keys.symbols.hosts.containsKey(text) ? text : hostOf(keys, text);
    }

    /** {@code buf-16} is a name if something has that name, and otherwise an offset. */
    private static <T> Within<T> within(Keys keys, String text, Kind<T> kind, String host) {
        Ref<T> whole = new Ref<>(kind, host, text.strip());
        Matcher parts = (text.contains("+") ? PLUS : MINUS).matcher(text.strip());
        boolean unsure = keys.symbols.phase() == Symbols.Phase.DECLARING;
        if (unsure || keys.symbols.has(whole) || !parts.matches()) {
            return new Within<>(keys.need(whole), 0);
        }
        Ref<T> ref = keys.need(new Ref<>(kind, host, parts.group(1)));
        return new Within<>(ref, offset(parts));
    }

    private static long offset(Matcher parts) {
        long offset = Words.isNumber(parts.group(3)) ? Units.bits(parts.group(3)) : Values.SIZE.parse(parts.group(3));
        return parts.group(2).isEmpty() ? offset : -offset;
    }
}
