package io.qpsim.streams.internal.tcp;

import io.qpsim.config.internal.DeviceProfile;

/** The settings of one connection. */
public record TcpSettings(int mss, int receiveWindow, long minRtoNanos, int retries, int synRetries) {
    /** What an MTU has besides the MSS. */
    public static final int IP_AND_TCP_HEADERS = 40;

    public static TcpSettings of(DeviceProfile.Tcp profile, int mss, int receiveWindow) {
        return new TcpSettings(mss, receiveWindow, profile.minRto().toNanos(), profile.retries(), profile.synRetries());
    }

    /** The least shift that lets the window field cover a window (RFC 7323 2.3). */
    public static int windowScale(int window) {
        int scale = 0;
        while (scale < 14 && 0xFFFF << scale < window) {
            scale++;
        }
        return scale;
    }
}
