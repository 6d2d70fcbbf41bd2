package io.qpsim.config;

/** A mistake in a setting. The message says where it is and how to mend it. */
public final class SettingException extends IllegalArgumentException {
    public SettingException(String message) {
        super(message);
    }
}
