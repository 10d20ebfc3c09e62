from django.urls import path

from tables.learn.views import drills, lessons, progress, strategy

urlpatterns = [
    path("learn/", progress.learn, name="learn"),
    path("learn/progress", progress.progress, name="progress"),
    path("learn/forget", progress.forget, name="forget-progress"),
    path("learn/<slug:name>/", lessons.step, name="lesson"),
    path("learn/<slug:name>/<int:number>/", lessons.step, name="lesson"),
    path("drills/", drills.next_drill, name="drills"),
    path("drills/today/", drills.today, name="daily-drill"),
    path("drills/mistakes/", drills.next_mistake, name="mistakes"),
    path("drills/<slug:address>/", drills.seeded, name="drill"),
    path("m/<slug:token>/<int:number>/drill/<int:step>/", drills.own, name="own-drill"),
    path("strategy/", strategy.charts, name="strategy"),
    path("strategy/hand/", strategy.look_up, name="look-up"),
]
