from django.urls import path

from tables.review.views import coach, downloads, game, my_matches, previews, replayer, season

urlpatterns = [
    path("matches/", my_matches.my_matches, name="my-matches"),
    path("matches/link", my_matches.make_link, name="history-link"),
    path("matches/revoke", my_matches.revoke, name="revoke-history"),
    path("matches/revoke-share", my_matches.revoke_share, name="revoke-share"),
    path("matches/remove-name", my_matches.remove_name, name="remove-name"),
    path("history/", my_matches.follow_link, name="history"),
    path("m/<slug:token>/", game.game, name="game"),
    path("m/<slug:token>/coach", coach.game_coach, name="game-coach"),
    path("m/<slug:token>/hand", replayer.go_to, name="go-to-hand"),
    path("m/<slug:token>/preview.png", previews.result),
    path("m/<slug:token>/<int:number>/preview.png", previews.hand),
    path("h/<slug:token>/preview.png", previews.hand),
    path("m/<slug:token>/export.<slug:extension>", downloads.game),
    path("m/<slug:token>/<int:number>/", replayer.hand, name="hand"),
    path("m/<slug:token>/<int:number>/steps", replayer.steps),
    path("m/<slug:token>/<int:number>/export.<slug:extension>", downloads.hand),
    path("m/<slug:token>/<int:number>/share", replayer.share),
    path("m/<slug:token>/<int:number>/coach", coach.hand_coach),
    path("h/<slug:token>/", replayer.hand, name="shared-hand"),
    path("h/<slug:token>/steps", replayer.steps),
    path("h/<slug:token>/export.<slug:extension>", downloads.hand),
    path("t/<slug:token>/hint", coach.hint, name="hint"),
    path("t/<slug:token>/season", season.box, name="season-box"),
    path("t/<slug:token>/season/<int:number>/", season.page, name="season"),
    path("t/<slug:token>/season/<int:number>.csv", season.download, name="season-csv"),
]
