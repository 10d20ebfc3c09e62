"""Deleting what has had its time. Every worker runs this now and then."""

from datetime import timedelta

from django.utils import timezone

from tables.models import Message

CHAT = timedelta(days=30)


def expire() -> None:
    Message.objects.filter(sent_at__lt=timezone.now() - CHAT).delete()
