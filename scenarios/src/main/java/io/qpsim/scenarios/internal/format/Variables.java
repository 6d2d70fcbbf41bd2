package io.qpsim.scenarios.internal.format;

import io.qpsim.config.SettingException;
import io.qpsim.config.internal.Vocabulary;
import io.qpsim.scenarios.internal.run.Application;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Player;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.steps.Operand;
import io.qpsim.verbs.RawConnection;
import io.qpsim.verbs.RawQp;
import io.qpsim.verbs.RemoteAddress;
import java.math.BigInteger;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes out the {@code ${name}} and {@code ${name:digits}} of one step. Some have a value only when the step runs.
 * Such a step is checked with 1 in their place, and read again as it starts.
 */
final class Variables {
    static final List<String> BUILT_IN = List.of("i", "replica", "gid");

    private static final Pattern VARIABLE = Pattern.compile("\\$\\{([^?:{}][^:{}]*|)(?::([^{}]*))?}");
    private static final int MOST_DIGITS = 32;
    private static final BigInteger IPV4_MAPPED = BigInteger.valueOf(0xFFFFL << 32);

    private final @Nullable Player player;
    private final Set<Ref<?>> needs = new LinkedHashSet<>();
    private boolean incomplete;

    /** There is no player until the step starts. */
    Variables(@Nullable Player player) {
        this.player = player;
    }

    /** Whether any has had to stand as 1. */
    boolean areIncomplete() {
        return incomplete;
    }

    /** What must exist before all have a value. */
    Set<Ref<?>> needs() {
        return needs;
    }

    String expand(String text, Scope scope) {
        return VARIABLE.matcher(text).replaceAll(variable -> {
            String name = variable.group(1).strip();
            if (name.equals("$")) {
                return "\\$";
            }
            BigInteger value = workOut(name, scope);
            if (variable.group(2) == null) {
                return value.toString();
            }
            int digits = digits(variable.group(2));
            if (value.signum() < 0 || value.bitLength() > 4 * digits) {
                throw new SettingException(
                        "%s is 0x%x, which does not fit in %d hex digits".formatted(name, value, digits));
            }
            return String.format("%0" + digits + "x", value);
        });
    }

    static int digits(String text) {
        if (!text.strip().matches("[1-9]\\d?") || Integer.parseInt(text.strip()) > MOST_DIGITS) {
            throw new SettingException(Vocabulary.quote(text) + " is not a number of hex digits; give 1 to "
                    + MOST_DIGITS + ", as in ${buf.rkey:8}");
        }
        return Integer.parseInt(text.strip());
    }

    private BigInteger workOut(String text, Scope scope) {
        try {
            return Arithmetic.valueOf(text, name -> valueOf(name, scope));
        } catch (ArithmeticException byZero) {
            if (incomplete) {
                return BigInteger.ONE;
            }
            throw new SettingException(Vocabulary.quote(text) + " divides by 0");
        }
    }

    private BigInteger valueOf(String name, Scope scope) {
        return switch (name) {
            case "i" ->
                BigInteger.valueOf(scope.index()
                        .orElseThrow(() -> new SettingException("${i} has a value only in the steps of a repeat")));
            case "replica" ->
                BigInteger.valueOf(scope.replica()
                        .orElseThrow(
                                () -> new SettingException("${replica} has a value only on a host with replicas")));
            case "gid" ->
                IPV4_MAPPED.or(unsigned(Integer.toUnsignedLong(scope.address().bits())));
            default -> name.contains(".") ? attribute(name, scope) : taken(name, scope);
        };
    }

    private BigInteger taken(String name, Scope scope) {
        Ref<BigInteger> ref = new Ref<>(Kind.VALUE, scope.host(), name);
        scope.symbols().checkTaken(ref, BUILT_IN);
        needs.add(ref);
        return late(new Operand.Named<>(ref));
    }

    private BigInteger attribute(String name, Scope scope) {
        String owner = name.substring(0, name.lastIndexOf('.'));
        String attribute = Words.fold(name.substring(owner.length() + 1));
        if (attribute.equals("number")) {
            if (scope.isIwarp()) {
                throw new SettingException("iWARP has no QP numbers on the wire; mark the step with only: [roce, ib]");
            }
            if (scope.isRaw()) {
                Ref<RawConnection> standIn =
                        scope.symbols().use(new Ref<>(Kind.CONNECTION, scope.host(), owner), needs);
                return late(new Operand.Named<>(standIn)
                        .map(raw -> unsigned(((RawQp) raw).address().qpn())));
            }
            Ref<Application.Qp> qp = scope.symbols().use(new Ref<>(Kind.QP, scope.host(), owner), needs);
            return late(new Operand.OwnQp(qp).map(own -> unsigned(own.address().qpn())));
        }
        if (!attribute.equals("address") && !attribute.equals("rkey")) {
            throw new SettingException("unknown attribute " + Vocabulary.quote(attribute)
                    + Vocabulary.hint(attribute, List.of("address", "rkey", "number")));
        }
        Ref<RemoteAddress> memory = scope.symbols().use(new Ref<>(Kind.MEMORY, scope.host(), owner), needs);
        return late(new Operand.Named<>(memory)
                .map(remote -> unsigned(
                        attribute.equals("address")
                                ? remote.address()
                                : Integer.toUnsignedLong(remote.rkey().bits()))));
    }

    private BigInteger late(Operand<BigInteger> value) {
        incomplete |= player == null;
        return player == null ? BigInteger.ONE : value.in(player);
    }

    private static BigInteger unsigned(long bits) {
        return new BigInteger(Long.toUnsignedString(bits));
    }
}
