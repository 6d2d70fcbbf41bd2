package io.qpsim.streams.internal.inspect.capture;

import io.qpsim.wire.Bytes;

/**
 * One record of a capture.
 *
 * @param number counts from 1, as in Wireshark
 * @param timeNanos since 1970, or 0 if the file does not say
 * @param bytes share an array with their neighbours, so what is kept for long should be copied
 * @param missing how many bytes the snap length left off its end
 */
public record Frame(int number, long timeNanos, int linkType, Bytes bytes, int missing) {}
