package io.qpsim.scenarios.internal.format;

import io.qpsim.config.SettingException;
import io.qpsim.config.internal.Units;
import io.qpsim.config.internal.Vocabulary;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Works out what stands between the braces of a variable: whole numbers and names, with + - * / % and brackets. */
final class Arithmetic {
    /** A name may have a dash in it, so a minus needs a space, unless it follows a number or a built-in counter. */
    private static final Pattern TOKEN = Pattern.compile(
            "\\s*([-+*/%()]|(?:\\d\\w*|i|replica)(?=-(?:[\\d(]|i\\b|replica\\b))|[^-+*/%()\\s]+(?:-[^-+*/%()\\s]+)*)");

    private static final int MOST_TOKENS = 200;

    private final String text;
    private final Function<String, BigInteger> variables;
    private final ArrayDeque<String> tokens = new ArrayDeque<>();

    private Arithmetic(String text, Function<String, BigInteger> variables) {
        this.text = text;
        this.variables = variables;
        TOKEN.matcher(text).results().forEach(token -> tokens.add(token.group(1)));
    }

    /** @throws ArithmeticException if it divides by 0 */
    static BigInteger valueOf(String text, Function<String, BigInteger> variables) {
        Arithmetic sum = new Arithmetic(text, variables);
        if (sum.tokens.stream().noneMatch(token -> token.matches("[-+*/%()]"))) {
            return variables.apply(text);
        }
        if (sum.tokens.size() > MOST_TOKENS) {
            throw new SettingException("a variable's arithmetic is over the limit of " + MOST_TOKENS + " parts");
        }
        BigInteger value = sum.sum();
        if (!sum.tokens.isEmpty()) {
            throw sum.mistake();
        }
        return value;
    }

    private BigInteger sum() {
        BigInteger value = product();
        while (isNext("+") || isNext("-")) {
            value = tokens.remove().equals("+") ? value.add(product()) : value.subtract(product());
        }
        return value;
    }

    /** A remainder is never negative, so that a ring can be walked backwards. */
    private BigInteger product() {
        BigInteger value = operand();
        while (isNext("*") || isNext("/") || isNext("%")) {
            value = switch (tokens.remove()) {
                case "*" -> value.multiply(operand());
                case "/" -> value.divide(operand());
                default -> value.mod(operand().abs());
            };
        }
        return value;
    }

    private BigInteger operand() {
        String token = tokens.poll();
        if (token == null || token.matches("[+*/%)]")) {
            throw mistake();
        }
        if (token.equals("-")) {
            return operand().negate();
        }
        if (!token.equals("(")) {
            return Character.isDigit(token.charAt(0))
                    ? BigInteger.valueOf(Units.size(token, 0, Long.MAX_VALUE))
                    : variables.apply(token);
        }
        BigInteger inner = sum();
        if (!")".equals(tokens.poll())) {
            throw mistake();
        }
        return inner;
    }

    private boolean isNext(String operator) {
        return operator.equals(tokens.peek());
    }

    private SettingException mistake() {
        return new SettingException(Vocabulary.quote(text) + " is not arithmetic; write it like ${(replica + 1) % 8}");
    }
}
