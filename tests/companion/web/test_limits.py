from companion.web.limits import Rate, RateLimit


def test_a_burst_is_allowed_then_the_steady_rate_for_each_client_apart():
    now = [0.0]
    limit = RateLimit(Rate(per_second=2, burst=3), lambda: now[0])
    assert [limit.allows("phone") for _ in range(5)] == [True, True, True, False, False]
    assert limit.allows("tablet")
    now[0] = 0.5
    assert [limit.allows("phone") for _ in range(2)] == [True, False]
    now[0] = 1000
    assert sum(limit.allows("phone") for _ in range(10)) == 3
