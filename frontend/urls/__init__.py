from frontend.urls import accounts, front_door, lobbies, playing, workshop

urlpatterns = [
    *front_door.urlpatterns,
    *lobbies.urlpatterns,
    *playing.urlpatterns,
    *workshop.urlpatterns,
    *accounts.urlpatterns,
]
