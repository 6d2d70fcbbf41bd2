/* The one device, its port and its async events. */
#include "verbs.h"

#include <stdio.h>
#include <unistd.h>

/* What the adapter does not limit. */
enum { PLENTY = 1 << 20 };

/* Vendors' libraries look for their own mark behind a device. */
static struct {
    struct ibv_device verbs;
    void *no_mark[16];
} device;
static struct ibv_device_attr limits;

struct ibv_device **ibv_get_device_list(int *count)
{
    ENTER;
    struct ibv_device **list = new_object(2 * sizeof(void *));
    struct message m;

    if (!ASK(&m, "query_device", 0)) {
        get_bytes(&m, device.verbs.name, sizeof device.verbs.name - 1);
        bool is_iwarp = get(&m), has_xrc = get(&m);

        device.verbs.node_type = is_iwarp ? IBV_NODE_RNIC : IBV_NODE_CA;
        device.verbs.transport_type = is_iwarp ? IBV_TRANSPORT_IWARP : IBV_TRANSPORT_IB;
        (void)snprintf(device.verbs.dev_name, sizeof device.verbs.dev_name, "uverbs0");
        limits = (struct ibv_device_attr){
            .fw_ver = "0.0.0",
            .max_mr_size = 1ULL << 40,
            .page_size_cap = ~0xFFFULL,
            .device_cap_flags = IBV_DEVICE_CURR_QP_STATE_MOD | IBV_DEVICE_PORT_ACTIVE_EVENT |
                                IBV_DEVICE_SYS_IMAGE_GUID | IBV_DEVICE_SRQ_RESIZE | IBV_DEVICE_MEM_WINDOW |
                                IBV_DEVICE_MEM_WINDOW_TYPE_2B | IBV_DEVICE_MEM_MGT_EXTENSIONS |
                                (is_iwarp ? 0 : IBV_DEVICE_RC_RNR_NAK_GEN) | (has_xrc ? IBV_DEVICE_XRC : 0),
            .max_qp = PLENTY,
            .max_cq = PLENTY,
            .max_mr = PLENTY,
            .max_pd = PLENTY,
            .max_mw = PLENTY,
            .max_srq = PLENTY,
            .max_res_rd_atom = PLENTY,
            .max_pkeys = !is_iwarp,
            .phys_port_cnt = 1,
        };
        limits.max_ah = limits.max_mcast_grp = limits.max_mcast_qp_attach = limits.max_total_mcast_qp_attach =
            is_iwarp ? 0 : PLENTY;
        limits.node_guid = limits.sys_image_guid = htobe64(get(&m));
        limits.vendor_id = get(&m);
        limits.vendor_part_id = get(&m);
        limits.max_qp_wr = limits.max_srq_wr = (int)get(&m);
        limits.max_cqe = (int)get(&m);
        limits.max_sge = limits.max_srq_sge = (int)get(&m);
        limits.max_sge_rd = is_iwarp ? 1 : limits.max_sge;
        limits.max_qp_rd_atom = (int)get(&m);
        limits.max_qp_init_rd_atom = (int)get(&m);
        limits.atomic_cap = get(&m) ? IBV_ATOMIC_HCA : IBV_ATOMIC_NONE;
        list[0] = &device.verbs;
    }
    if (count)
        *count = list[0] != NULL;
    return list;
}

void ibv_free_device_list(struct ibv_device **list)
{
    free(list);
}

const char *ibv_get_device_name(struct ibv_device *given)
{
    return given->name;
}

__be64 ibv_get_device_guid(struct ibv_device *given)
{
    (void)given;
    return limits.node_guid;
}

int ibv_get_device_index(struct ibv_device *given)
{
    (void)given;
    return 0;
}

int ibv_query_device(struct ibv_context *context, struct ibv_device_attr *attributes)
{
    ENTER;
    int error = TELL("check_context", ID(context));

    *attributes = limits;
    return with_errno(error);
}

static int query_device_ex(struct ibv_context *context, const struct ibv_query_device_ex_input *input,
                           struct ibv_device_attr_ex *attributes, size_t size)
{
    ENTER_AS("ibv_query_device_ex");
    struct ibv_device_attr_ex all = {.device_cap_flags_ex = limits.device_cap_flags, .phys_port_cnt_ex = 1};
    int error = ibv_query_device(context, &all.orig_attr);

    (void)input;
    memset(attributes, 0, size);
    memcpy(attributes, &all, size < sizeof all ? size : sizeof all);
    return error;
}

static int query_port(struct ibv_context *context, uint8_t port, struct ibv_port_attr *attributes, size_t size)
{
    ENTER_AS("ibv_query_port");
    enum { DISABLED = 3, LINK_UP = 5 };
    struct ibv_port_attr all = {
        .max_mtu = IBV_MTU_4096, .max_msg_sz = 1U << 31, .port_cap_flags = IBV_PORT_CM_SUP, .max_vl_num = 1};
    struct message m;

    tick(COST_EXCHANGE);
    if (with_errno(ASK(&m, "query_port", ID(context), port)))
        return errno;
    all.state = get(&m) ? IBV_PORT_ACTIVE : IBV_PORT_DOWN;
    all.phys_state = all.state == IBV_PORT_ACTIVE ? LINK_UP : DISABLED;
    all.lid = get(&m);
    all.sm_lid = all.lid != 0;
    all.link_layer = all.lid ? IBV_LINK_LAYER_INFINIBAND : IBV_LINK_LAYER_ETHERNET;
    all.active_mtu = get(&m);
    all.gid_tbl_len = (int)get(&m);
    all.pkey_tbl_len = get(&m);
    all.active_width = get(&m);
    all.active_speed = get(&m);
    memset(attributes, 0, size);
    memcpy(attributes, &all, size < sizeof all ? size : sizeof all);
    return 0;
}

/* Programs from before the header's inline function have the shorter structure. */
int ibv_query_port(struct ibv_context *context, uint8_t port, struct _compat_ibv_port_attr *attributes)
{
    return query_port(context, port, (void *)attributes, offsetof(struct ibv_port_attr, flags));
}

int _ibv_query_gid_ex(struct ibv_context *context, uint32_t port, uint32_t index, struct ibv_gid_entry *entry,
                      uint32_t flags, size_t size)
{
    ENTER_AS("ibv_query_gid_ex");
    struct message m;

    if (with_errno(flags || size < sizeof *entry ? EINVAL : ASK(&m, "query_gid", ID(context), port, index)))
        return errno;
    *entry = (struct ibv_gid_entry){.gid_index = index, .port_num = port};
    get_gid(&m, &entry->gid);
    entry->gid_type = get(&m) ? IBV_GID_TYPE_ROCE_V2 : IBV_GID_TYPE_IB;
    return 0;
}

ssize_t _ibv_query_gid_table(struct ibv_context *context, struct ibv_gid_entry *entries, size_t room, uint32_t flags,
                             size_t size)
{
    ENTER_AS("ibv_query_gid_table");
    struct ibv_port_attr port = {0};
    int error = query_port(context, 1, &port, sizeof port);

    error = !error && room < (size_t)port.gid_tbl_len ? EINVAL : error;
    for (int i = 0; !error && i < port.gid_tbl_len; i++)
        error = _ibv_query_gid_ex(context, 1, i, (void *)((char *)entries + i * size), flags, size);
    return error ? -error : port.gid_tbl_len;
}

int ibv_query_gid(struct ibv_context *context, uint8_t port, int index, union ibv_gid *gid)
{
    ENTER;
    struct ibv_gid_entry entry;

    if (ibv_query_gid_ex(context, port, index, &entry, 0))
        return -1;
    *gid = entry.gid;
    return 0;
}

/* Private, but ibv_devinfo calls it. 1 is RoCE v2. */
int ibv_query_gid_type(struct ibv_context *context, uint8_t port, unsigned index, int *type)
{
    ENTER;
    struct ibv_gid_entry entry;

    if (ibv_query_gid_ex(context, port, index, &entry, 0))
        return -1;
    *type = entry.gid_type == IBV_GID_TYPE_ROCE_V2;
    return 0;
}

int ibv_query_pkey(struct ibv_context *context, uint8_t port, int index, __be16 *pkey)
{
    ENTER;
    struct message m;

    if (fail_with(ASK(&m, "query_pkey", ID(context), port, index)))
        return -1;
    *pkey = htobe16(get(&m));
    return 0;
}

int ibv_get_pkey_index(struct ibv_context *context, uint8_t port, __be16 wanted)
{
    ENTER;
    __be16 pkey;

    return ibv_query_pkey(context, port, 0, &pkey) ? -1 : fail_with(pkey == wanted ? 0 : ENOENT);
}

struct ibv_context *ibv_open_device(struct ibv_device *given)
{
    ENTER;
    int fd = given == &device.verbs ? open_descriptor(SOCK_CLOEXEC) : fail_with(ENODEV);

    if (fd < 0)
        return NULL;
    struct verbs_context *all = new_object(sizeof *all);

    all->sz = sizeof *all;
    all->context = (struct ibv_context){
        .device = given, .cmd_fd = fd, .async_fd = fd, .num_comp_vectors = 1, .abi_compat = __VERBS_ABI_IS_EXTENDED};
    all->query_port = query_port;
    all->query_device_ex = query_device_ex;
    offer_memory(all);
    offer_cqs(all);
    offer_qps(all);
    offer_srqs(all);
    offer_posting(all);
    offer_refusals(all);
    TELL("open_device", ID(&all->context), descriptor_id(fd));
    return &all->context;
}

int ibv_close_device(struct ibv_context *context)
{
    ENTER;
    if (fail_with(TELL("close_device", ID(context))))
        return -1;
    close(context->async_fd);
    retire(verbs_get_ctx(context));
    return 0;
}

/* The counts of an event's object, if it has one. */
static bool counts_of(struct ibv_async_event *event, uint32_t **given, uint32_t **acknowledged)
{
    switch (event->event_type) {
    case IBV_EVENT_CQ_ERR:
        *given = &((struct cq *)event->element.cq)->async_events_given;
        *acknowledged = &event->element.cq->async_events_completed;
        return true;
    case IBV_EVENT_QP_FATAL:
    case IBV_EVENT_QP_REQ_ERR:
    case IBV_EVENT_QP_ACCESS_ERR:
    case IBV_EVENT_COMM_EST:
    case IBV_EVENT_SQ_DRAINED:
    case IBV_EVENT_PATH_MIG:
    case IBV_EVENT_PATH_MIG_ERR:
    case IBV_EVENT_QP_LAST_WQE_REACHED:
        *given = &((struct qp *)event->element.qp)->events_given;
        *acknowledged = &event->element.qp->events_completed;
        return true;
    case IBV_EVENT_SRQ_ERR:
    case IBV_EVENT_SRQ_LIMIT_REACHED:
        *given = &((struct srq *)event->element.srq)->events_given;
        *acknowledged = &event->element.srq->events_completed;
        return true;
    default:
        return false;
    }
}

int ibv_get_async_event(struct ibv_context *context, struct ibv_async_event *event)
{
    ENTER;
    uint32_t *given, *acknowledged;
    struct message m;

    if (fail_with(take_event(&m, "get_async_event", context, context->async_fd, NULL)))
        return -1;
    event->event_type = get(&m);
    event->element.qp = POINTER(get(&m));
    if (counts_of(event, &given, &acknowledged))
        ++*given;
    unacknowledged.asyncs++;
    return 0;
}

void ibv_ack_async_event(struct ibv_async_event *event)
{
    ENTER;
    uint32_t *given, *acknowledged;

    unacknowledged.asyncs--;
    if (counts_of(event, &given, &acknowledged)) {
        ++*acknowledged;
        wake(acknowledged, true);
    }
}

/* qpsim reaches memory through the process that registered it, so a fork cannot take it away. */
int ibv_fork_init(void)
{
    return 0;
}

enum ibv_fork_status ibv_is_fork_initialized(void)
{
    return IBV_FORK_UNNEEDED;
}

const char *ibv_get_sysfs_path(void)
{
    return "/sys";
}

/* The device has no files. */
int ibv_read_sysfs_file(const char *folder, const char *file, char *into, size_t room)
{
    (void)folder, (void)file;
    if (room)
        *into = 0;
    return fail_with(ENOENT);
}
