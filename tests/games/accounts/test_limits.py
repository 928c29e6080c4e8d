import pytest

from games.accounts import limits
from games.models import Tally

pytestmark = pytest.mark.django_db


def test_a_limit_is_for_each_holder_and_starts_again_with_its_window(settings):
    settings.LIMITS = {"lobbies": 2}
    for who in (1, 1, 2):
        limits.spend("lobbies", who)
    with pytest.raises(limits.LimitReachedError) as caught:
        limits.spend("lobbies", 1)
    assert 0 < caught.value.wait_s <= 600
    Tally.objects.update(until=0)
    limits.spend("lobbies", 1)
    limits.forget_old_counts()
    assert list(Tally.objects.values_list("key", "count")) == [("lobbies:1", 1)]


def test_a_stock_spares_writes_but_not_the_limit(settings, django_assert_num_queries):
    settings.LIMITS = {"api_reads": 1000}
    with django_assert_num_queries(100):
        for _ in range(1000):
            limits.spend_in_batches("api_reads", 1)
    with pytest.raises(limits.LimitReachedError):
        limits.spend_in_batches("api_reads", 1)


def test_an_ipv6_household_counts_as_one_address():
    assert limits.network_of("2001:db8::1") == limits.network_of("2001:db8::ffff:2")
    assert limits.network_of("2001:db8::1") != limits.network_of("2001:db8:0:1::1")
    assert limits.network_of("::ffff:127.0.0.2") == "127.0.0.2"
