from frontend.urls import accounts, front_door, lobbies, playing

urlpatterns = [
    *front_door.urlpatterns,
    *lobbies.urlpatterns,
    *playing.urlpatterns,
    *accounts.urlpatterns,
]
