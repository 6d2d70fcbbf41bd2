/* Paths, address handles and multicast groups. */
#include "verbs.h"

void put_gid(struct message *m, const union ibv_gid *gid)
{
    uint64_t halves[2];

    memcpy(halves, gid->raw, sizeof halves);
    PUT(m, be64toh(halves[0]), be64toh(halves[1]));
}

void get_gid(struct message *m, union ibv_gid *gid)
{
    gid->global.subnet_prefix = htobe64(get(m));
    gid->global.interface_id = htobe64(get(m));
}

void put_path(struct message *m, const struct ibv_ah_attr *path)
{
    PUT(m, path->port_num, path->dlid, path->is_global);
    put_gid(m, &path->grh.dgid);
    PUT(m, path->grh.sgid_index, path->grh.hop_limit, path->grh.traffic_class, path->grh.flow_label);
}

void get_path(struct message *m, struct ibv_ah_attr *path)
{
    *path = (struct ibv_ah_attr){0};
    path->port_num = get(m);
    path->dlid = get(m);
    path->is_global = get(m);
    get_gid(m, &path->grh.dgid);
    path->grh.sgid_index = get(m);
    path->grh.hop_limit = get(m);
    path->grh.traffic_class = get(m);
    path->grh.flow_label = get(m);
}

struct ibv_ah *ibv_create_ah(struct ibv_pd *pd, struct ibv_ah_attr *path)
{
    ENTER;
    struct ibv_ah *ah = new_object(sizeof *ah);
    struct message m;

    begin(&m, "create_ah");
    PUT(&m, ID(ah), ID(pd));
    put_path(&m, path);
    int error = exchange(&m);

    *ah = (struct ibv_ah){.context = pd->context, .pd = pd};
    return made(ah, error);
}

int ibv_init_ah_from_wc(struct ibv_context *context, uint8_t port, struct ibv_wc *wc, struct ibv_grh *grh,
                        struct ibv_ah_attr *path)
{
    ENTER;
    struct message m;

    begin(&m, "path_back");
    PUT(&m, ID(context), port, wc->slid);
    put_bytes(&m, grh, wc->wc_flags & IBV_WC_GRH ? sizeof *grh : 0);
    if (fail_with(exchange(&m)))
        return -1;
    get_path(&m, path);
    return 0;
}

struct ibv_ah *ibv_create_ah_from_wc(struct ibv_pd *pd, struct ibv_wc *wc, struct ibv_grh *grh, uint8_t port)
{
    ENTER;
    struct ibv_ah_attr path;

    return ibv_init_ah_from_wc(pd->context, port, wc, grh, &path) ? NULL : ibv_create_ah(pd, &path);
}

int ibv_destroy_ah(struct ibv_ah *ah)
{
    ENTER;
    return destroy("destroy_ah", ah);
}

static int tell_group(const char *operation, struct ibv_qp *qp, const union ibv_gid *group)
{
    struct message m;

    begin(&m, operation);
    PUT(&m, ID(qp));
    put_gid(&m, group);
    return with_errno(exchange(&m));
}

int ibv_attach_mcast(struct ibv_qp *qp, const union ibv_gid *group, uint16_t lid)
{
    ENTER;
    (void)lid;
    return tell_group("attach_mcast", qp, group);
}

int ibv_detach_mcast(struct ibv_qp *qp, const union ibv_gid *group, uint16_t lid)
{
    ENTER;
    (void)lid;
    return tell_group("detach_mcast", qp, group);
}
