/* The words and numbers that programs print and compare, and so must be libibverbs' own. */
#include "verbs.h"

#define WORD(words, index) ((unsigned)(index) < COUNT(words) ? (words)[index] : "unknown")

const char *ibv_wc_status_str(enum ibv_wc_status status)
{
    static const char *const words[] = {
        "success",
        "local length error",
        "local QP operation error",
        "local EE context operation error",
        "local protection error",
        "Work Request Flushed Error",
        "memory management operation error",
        "bad response error",
        "local access error",
        "remote invalid request error",
        "remote access error",
        "remote operation error",
        "transport retry counter exceeded",
        "RNR retry counter exceeded",
        "local RDD violation error",
        "remote invalid RD request",
        "aborted error",
        "invalid EE context number",
        "invalid EE context state",
        "fatal error",
        "response timeout error",
        "general error",
        "TM error",
        "TM software rendezvous",
    };

    return WORD(words, status);
}

const char *ibv_event_type_str(enum ibv_event_type type)
{
    static const char *const words[] = {
        "CQ error",
        "local work queue catastrophic error",
        "invalid request local work queue error",
        "local access violation work queue error",
        "communication established",
        "send queue drained",
        "path migrated",
        "path migration request error",
        "local catastrophic error",
        "port active",
        "port error",
        "LID change",
        "P_Key change",
        "SM change",
        "SRQ catastrophic error",
        "SRQ limit reached",
        "last WQE reached",
        "client reregistration",
        "GID table change",
        "WQ fatal",
    };

    return WORD(words, type);
}

const char *ibv_port_state_str(enum ibv_port_state state)
{
    static const char *const words[] = {
        "no state change (NOP)", "down", "init", "armed", "active", "active defer",
    };

    return WORD(words, state);
}

const char *ibv_node_type_str(enum ibv_node_type type)
{
    static const char *const words[] = {
        "unknown",           "InfiniBand channel adapter",
        "InfiniBand switch", "InfiniBand router",
        "iWARP NIC",         "usNIC",
        "usNIC UDP",         "unspecified",
    };

    return WORD(words, type);
}

/* By enum ibv_rate. A multiple is of 2.5 Gbit/s. */
static const struct {
    int mbps, multiple;
} rates[] = {{-1, -1},     {-1, -1},     {2500, 1},    {10000, 4},    {30000, 12},  {5000, 2},
             {20000, 8},   {40000, 16},  {60000, 24},  {80000, 32},   {120000, 48}, {14062, -1},
             {56250, -1},  {112500, -1}, {168750, -1}, {25781, -1},   {103125, -1}, {206250, -1},
             {309375, -1}, {28125, 11},  {53125, 20},  {425000, 160}, {637500, 240}};

int ibv_rate_to_mbps(enum ibv_rate rate)
{
    return rate < COUNT(rates) ? rates[rate].mbps : -1;
}

int ibv_rate_to_mult(enum ibv_rate rate)
{
    return rate < COUNT(rates) ? rates[rate].multiple : -1;
}

enum ibv_rate mbps_to_ibv_rate(int mbps)
{
    size_t rate = COUNT(rates) - 1;

    while (rate && (mbps < 0 || rates[rate].mbps != mbps))
        rate--;
    return rate;
}

enum ibv_rate mult_to_ibv_rate(int multiple)
{
    size_t rate = COUNT(rates) - 1;

    while (rate && (multiple < 0 || rates[rate].multiple != multiple))
        rate--;
    return rate;
}
