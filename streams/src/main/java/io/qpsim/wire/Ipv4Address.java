package io.qpsim.wire;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The address of a host. */
public record Ipv4Address(int bits) {
    private static final Pattern DOTTED = Pattern.compile("(\\d{1,3})\\.(\\d{1,3})\\.(\\d{1,3})\\.(\\d{1,3})");

    /** Reads dotted decimal; anything else gives nothing. No name is ever looked up. */
    public static Optional<Ipv4Address> parse(String text) {
        Matcher parts = DOTTED.matcher(text.strip());
        if (!parts.matches()) {
            return Optional.empty();
        }
        int bits = 0;
        for (int i = 1; i <= 4; i++) {
            int part = Integer.parseInt(parts.group(i));
            if (part > 255) {
                return Optional.empty();
            }
            bits = bits << 8 | part;
        }
        return Optional.of(new Ipv4Address(bits));
    }

    /** Whether it names a group: 224.0.0.0 to 239.255.255.255. */
    public boolean isMulticast() {
        return bits >>> 28 == 0xE;
    }

    @Override
    public String toString() {
        return (bits >>> 24) + "." + (bits >> 16 & 0xFF) + "." + (bits >> 8 & 0xFF) + "." + (bits & 0xFF);
    }
}
