package io.qpsim.config;

/** A mistake in a setting. The message says where it is and how to mend it. */
public final class SettingException extends IllegalArgumentException {
    /** The message is shown to the user as it is. */
    public SettingException(String message) {
        super(message);
    }
}
